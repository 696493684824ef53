"""Counting a hand or crib in the show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from engine.cards import JACK, Card, Cards, check_one_pack, value_of
from engine.errors import BadCards
from engine.pegging import count_of

BEST_HAND = 29
# No hand makes 19, so players use it to mean nothing.
NINETEEN = 19


@dataclass(frozen=True, slots=True)
class Count:
    """A hand's points, by kind, in the order that they are called."""

    fifteens: int
    pairs: int
    run_length: int
    run_ways: int
    flush: int = 0
    nobs: int = 0

    @property
    def runs(self) -> int:
        return self.run_length * self.run_ways

    @property
    def total(self) -> int:
        return self.fifteens + self.pairs + self.runs + self.flush + self.nobs


class CombinationKind(Enum):
    FIFTEEN = auto()
    PAIR = auto()
    RUN = auto()
    FLUSH = auto()
    NOBS = auto()


class Combination(NamedTuple):
    """Cards that score together: one fifteen, one pair, one run, the flush, or his nobs."""

    kind: CombinationKind
    cards: Cards
    points: int


def count_hand(hand: Sequence[Card], starter: Card | None, *, crib: bool = False) -> Count:
    """Count three or four cards with the starter. Cards without suits score no flush or nobs."""
    if len(hand) not in (3, 4):
        raise BadCards(f"a hand holds four cards (three in the five-card game), not {len(hand)}")
    cards = [*hand, starter] if starter else hand
    check_one_pack(cards)
    ranks = count_ranks(tuple(sorted(card.rank for card in cards)))
    flush, nobs = flush_points(hand, starter, crib=crib), nobs_points(hand, starter)
    return Count(ranks.fifteens, ranks.pairs, ranks.run_length, ranks.run_ways, flush, nobs)


def combinations_in(hand: Sequence[Card], starter: Card | None, *, crib: bool = False) -> list[Combination]:
    """Everything that `count_hand` counts, one by one, in the order that it is called."""
    count = count_hand(hand, starter, crib=crib)
    cards = sorted([*hand, starter] if starter else hand)
    sets = [each for size in range(2, len(cards) + 1) for each in combinations(cards, size)]
    found = [Combination(CombinationKind.FIFTEEN, each, 2) for each in sets if count_of(each) == 15]
    found += [
        Combination(CombinationKind.PAIR, (low, high), 2)
        for low, high in combinations(cards, 2)
        if low.rank == high.rank
    ]
    found += [
        Combination(CombinationKind.RUN, each, len(each))
        for each in sets
        if len(each) == count.run_length and all(high.rank == low.rank + 1 for low, high in pairwise(each))
    ]
    if count.flush:
        suited = tuple(card for card in cards if card.suit == hand[0].suit)
        found.append(Combination(CombinationKind.FLUSH, suited, count.flush))
    if starter and count.nobs:
        found.append(Combination(CombinationKind.NOBS, (Card(JACK, starter.suit),), count.nobs))
    return found


def flush_points(hand: Sequence[Card], starter: Card | None, *, crib: bool = False) -> int:
    suit = hand[0].suit
    if not suit or any(card.suit != suit for card in hand):
        return 0
    if starter and starter.suit == suit:
        return len(hand) + 1
    return 0 if crib else len(hand)


def nobs_points(hand: Sequence[Card], starter: Card | None) -> int:
    return 1 if starter and starter.suit and Card(JACK, starter.suit) in hand else 0


@cache
def count_ranks(ranks: tuple[int, ...]) -> Count:
    """Fifteens, pairs and runs, for sorted ranks. Five cards make only 6,175 patterns, so all are kept."""
    ways_to_make = [1] + [0] * 15
    for rank in ranks:
        value = value_of(rank)
        for total in range(15, value - 1, -1):
            ways_to_make[total] += ways_to_make[total - value]
    copies = Counter(ranks)
    return Count(2 * ways_to_make[15], sum(n * (n - 1) for n in copies.values()), *_run(copies))


def _run(copies: Counter[int]) -> tuple[int, int]:
    """The length of the run and the ways to make it. Five cards cannot hold two separate runs."""
    for lowest in sorted(copies):
        length, ways = 0, 1
        while lowest + length in copies:
            ways *= copies[lowest + length]
            length += 1
        if length >= 3:
            return length, ways
    return 0, 0
