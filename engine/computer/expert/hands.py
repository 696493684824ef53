"""Hands by rank alone, numbered so that they can index arrays. Ranks here run from 0 (ace) to 12 (king)."""

from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import JACK, Card
from engine.scoring import count_ranks

Array = NDArray[Any]

RANKS = 13
JACKS = JACK - 1
PONE, DEALER = 0, 1
HEELS = 2

# Every hand of up to four cards, the smallest first.
HANDS = [hand for size in range(5) for hand in combinations_with_replacement(range(RANKS), size)]
HAND_NUMBER = {hand: number for number, hand in enumerate(HANDS)}
FIRST_OF_SIZE = np.array([HAND_NUMBER[(0,) * size] for size in range(5)])
FIRST_THROW, FIRST_KEEP = int(FIRST_OF_SIZE[2]), int(FIRST_OF_SIZE[4])
THROWS, KEEPS = 91, 1820

COPIES = np.array([[hand.count(rank) for rank in range(RANKS)] for hand in HANDS])
KEEP_COPIES, THROW_COPIES = COPIES[FIRST_KEEP:], COPIES[FIRST_THROW : FIRST_THROW + THROWS]


def number_of(cards: Iterable[Card]) -> int:
    return HAND_NUMBER[tuple(sorted(card.rank - 1 for card in cards))]


def _less(hand: tuple[int, ...], rank: int) -> int:
    if rank not in hand:
        return -1
    at = hand.index(rank)
    return HAND_NUMBER[hand[:at] + hand[at + 1 :]]


# [hand, rank]: the hand that is left when that rank is laid, or -1.
LESS = np.array([[_less(hand, rank) for rank in range(RANKS)] for hand in HANDS])
# [hand, slot]: its different ranks, lowest first, and then -1.
CHOICES = np.array([[*sorted(set(hand)), -1, -1, -1, -1][:4] for hand in HANDS])

# [keep, starter]: fifteens, pairs and runs.
SHOW = np.array(
    [
        [count_ranks(tuple(sorted(rank + 1 for rank in (*keep, starter)))).total for starter in range(RANKS)]
        for keep in HANDS[FIRST_KEEP:]
    ]
).clip(max=28)  # five of a kind would score more, if there were such a thing

_THROWN = HANDS[FIRST_THROW : FIRST_THROW + THROWS]
# [throw, throw]: the crib that they make, numbered like a keep.
CRIB = np.array(
    [[HAND_NUMBER[tuple(sorted(one + other))] - FIRST_KEEP for other in _THROWN] for one in _THROWN]
)


def _sixes() -> tuple[Array, Array]:
    digits = 7 ** np.arange(RANKS)
    codes = (KEEP_COPIES @ digits)[:, None] + THROW_COPIES @ digits
    different, which = np.unique(codes, return_inverse=True)
    return (different[:, None] // digits % 7).astype(np.int8), which.reshape(codes.shape)


# [six, rank] for every six cards that could be dealt, and [keep, throw]: which six those make.
SIX_COPIES, SIX = _sixes()

_CHOOSE = np.array([[comb(left, taken) for taken in range(7)] for left in range(5)], dtype=np.float32)


class Draws:
    """Counts the ways in which each of many hands can be drawn from the cards that are unseen."""

    # A hand's count is a product over the ranks. Each group's share of it is looked up in one step.
    _GROUPS = (slice(0, 5), slice(5, 9), slice(9, 13))

    def __init__(self, copies: Array) -> None:
        self._groups = [np.unique(copies[:, ranks], axis=0, return_inverse=True) for ranks in self._GROUPS]

    def ways(self, unseen: Array) -> Array:
        first, second, third = (
            _CHOOSE[unseen[ranks], patterns].prod(axis=1).take(which.ravel())
            for ranks, (patterns, which) in zip(self._GROUPS, self._groups, strict=True)
        )
        return np.asarray(first * second * third)


SIX_DRAWS, KEEP_DRAWS = Draws(SIX_COPIES), Draws(KEEP_COPIES)


def copies_of(cards: Iterable[Card]) -> Array:
    return np.bincount([card.rank - 1 for card in cards], minlength=RANKS)
