"""Counting many hands at once."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement, permutations

import numpy as np

from engine.cards import SUITS, Card
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import JACKS, RANKS, Array
from engine.scoring import count_ranks

COPIES = len(SUITS)


def numbered(cards: Iterable[Card]) -> Array:
    return np.array([COPIES * (card.rank - 1) + SUITS.index(card.suit) for card in cards], np.int8)


def count_shows(hands: Array, starters: Array, *, crib: bool = False) -> Array:
    """As `count_hand` does, for `hands` of [row, slot] and a starter for each row."""
    return _count(by_rank(hands.shape[1]).ravel(), np.ascontiguousarray(hands), starters, crib)


@cache
def by_rank(size: int) -> Array:
    """Fifteens, pairs and runs. It has an axis for each card's rank, and the starter's is last."""
    patterns = list(combinations_with_replacement(range(RANKS), size + 1))
    points = [count_ranks(tuple(rank + 1 for rank in ranks)).total for ranks in patterns]
    table = np.zeros((RANKS,) * (size + 1), np.int8)
    for order in permutations(np.array(patterns).T):
        table[order] = points
    return table


@compiled()
def _count(points: Array, hands: Array, starters: Array, crib: bool) -> Array:
    found, size = np.empty(len(hands), np.int64), hands.shape[1]
    for row in range(len(hands)):
        suit, turned = hands[row, 0] % COPIES, starters[row] % COPIES
        pattern = suited = nobs = 0
        for slot in range(size):
            card = hands[row, slot]
            pattern = RANKS * pattern + card // COPIES
            suited += card % COPIES == suit
            nobs += card == COPIES * JACKS + turned
        flush = 0 if suited < size else size + 1 if suit == turned else 0 if crib else size
        found[row] = points[RANKS * pattern + starters[row] // COPIES] + flush + nobs
    return found
