"""Counting a hand in which `x` stands for any ten-card, as in `5-5-x-x`."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import NamedTuple

from engine.cards import SUITS, Card, Cards, cards_of
from engine.errors import BadCards
from engine.scoring import flush_points, nobs_points
from engine.spelling import ANY_TEN, Word, hand_in

# A 10 and a king come first, since they look least like a run or nobs.
_TEN_RANKS = (10, 13, 12, 11)


class HandToCount(NamedTuple):
    cards: Cards
    # The cards that stand for any that were typed as `x`.
    stand_ins: Cards


def hand_to_count(text: str, *, has_starter: bool = True) -> HandToCount:
    """Each `x` becomes a ten-card that is in no pair or run, and makes no flush or nobs that it can avoid."""
    words = hand_in(text)
    named = cards_of([word for word in words if word.rank != ANY_TEN])
    if len(named) == len(words):
        return HandToCount(named, ())

    def points_for_suits(reading: HandToCount) -> int:
        *hand, last = reading.cards
        if not has_starter or not hand:
            return flush_points(reading.cards, None)
        return flush_points(hand, last) + nobs_points(hand, last)

    if readings := list(_readings(words, named)):
        return min(readings, key=points_for_suits)
    raise BadCards("x would be in a pair or a run here, whichever ten-card it is: name it as 10, J, Q or K")


def _readings(words: list[Word], named: Cards) -> Iterator[HandToCount]:
    unknown = [word for word in words if word.rank == ANY_TEN]
    any_suit = list(SUITS) if any(word.suit for word in words) else [""]
    taken = {card.rank for card in named}
    for ranks in permutations([rank for rank in _TEN_RANKS if rank not in taken], len(unknown)):
        if any(_is_in_a_run(rank, taken | set(ranks)) for rank in ranks):
            continue
        for suits in product(*([word.suit] if word.suit else any_suit for word in unknown)):
            stand_ins = tuple(map(Card, ranks, suits))
            chosen, given = iter(stand_ins), iter(named)
            cards = tuple(next(chosen if word.rank == ANY_TEN else given) for word in words)
            yield HandToCount(cards, stand_ins)


def _is_in_a_run(rank: int, ranks: set[int]) -> bool:
    return any({low, low + 1, low + 2} <= ranks for low in range(rank - 2, rank + 1))
