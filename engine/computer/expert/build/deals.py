"""Random deals of real cards, for compiled self-play. A card is its rank times four, plus its suit."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numba import int64

from engine.computer.expert.compiled import compilable
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    FIRST_KEEP,
    FIRST_THROW,
    HAND_NUMBER,
    JACKS,
    PONE,
    RANKS,
    SHOW,
    Array,
)
from engine.computer.expert.model import Model
from engine.computer.expert.playout import Hands, Shows, draw
from engine.computer.expert.policy import DEALT, FLUSH, SOFTNESS, weigh_keeps
from engine.computer.expert.turns import Turn, with_starter

# [split]: the places of the four cards kept, and then of the two thrown.
_PLACES = np.array([[*kept, *sorted({*range(DEALT)} - {*kept})] for kept in combinations(range(DEALT), 4)])
SPLITS = len(_PLACES)
# [rank, rank]
_THROW = np.array(
    [
        [HAND_NUMBER[min(one, other), max(one, other)] - FIRST_THROW for other in range(RANKS)]
        for one in range(RANKS)
    ]
)


class Deal(NamedTuple):
    """The arrays go by role, and then by the way in which that player might split their six cards."""

    starter: int
    keeps: Array
    throws: Array
    flushes: Array
    shows: Array
    throws_nobs: Array


@compilable(inline=False)
def deal(pack: Array, chance: np.random.Generator) -> Deal:
    for at in range(2 * DEALT + 1):
        other = at + int64(chance.random() * (len(pack) - at))
        pack[at], pack[other] = pack[other], pack[at]
    starter, suit = divmod(pack[2 * DEALT], 4)
    nobs = 4 * JACKS + suit
    found = np.zeros((5, 2, SPLITS), np.int64)
    dealt = Deal(starter, found[0], found[1], found[2], found[3], found[4])
    for role in (PONE, DEALER):
        six = pack[role * DEALT :]
        for split in range(SPLITS):
            at = _PLACES[split]
            a, b, c, d, e, f = six[at[0]], six[at[1]], six[at[2]], six[at[3]], six[at[4]], six[at[5]]
            keep = CRIB[_THROW[a // 4, b // 4], _THROW[c // 4, d // 4]]
            flush = a % 4 == b % 4 == c % 4 == d % 4
            by_suit = flush * (FLUSH + (a % 4 == suit)) + (nobs in (a, b, c, d))
            dealt.keeps[role, split], dealt.shows[role, split] = keep, SHOW[keep, starter] + by_suit
            dealt.throws[role, split], dealt.throws_nobs[role, split] = _THROW[e // 4, f // 4], nobs in (e, f)
            dealt.flushes[role, split] = flush
    return dealt


@compilable(inline=False)
def throw(
    model: Model, before: Turn, dealt: Deal, worths: Array, chance: np.random.Generator
) -> tuple[int, int]:
    """Each role's split, chosen to the score. `worths[role, split]` gets what they thought of each."""
    splits = np.zeros(2, np.int64)
    for role in (PONE, DEALER):
        weighed = weigh_keeps(model, before, role, dealt.keeps[role], dealt.flushes[role])
        for split in range(SPLITS):
            worths[role, split] = (
                weighed[0, split] + weighed[1, split] * model.cribs[role, dealt.throws[role, split]]
            )
        liking = np.exp((worths[role] - worths[role].max()) / SOFTNESS)
        splits[role], _ = draw(liking, SPLITS, chance.random() * liking.sum())
    return splits[PONE], splits[DEALER]


@compilable()
def start_of(before: Turn, dealt: Deal) -> Turn:
    return with_starter(before, dealt.starter)


@compilable()
def hands_of(dealt: Deal, splits: tuple[int, int]) -> Hands:
    return FIRST_KEEP + dealt.keeps[PONE, splits[PONE]], FIRST_KEEP + dealt.keeps[DEALER, splits[DEALER]]


@compilable()
def shows_of(dealt: Deal, splits: tuple[int, int]) -> Shows:
    """A flush in the crib is too rare to count."""
    pones, dealers = (PONE, splits[PONE]), (DEALER, splits[DEALER])
    crib = SHOW[CRIB[dealt.throws[pones], dealt.throws[dealers]], dealt.starter]
    return Shows(
        dealt.shows[pones], dealt.shows[dealers], crib + dealt.throws_nobs[pones] + dealt.throws_nobs[dealers]
    )
