"""Throwing in the endgame.

The tables say how a keep pegs when it is played for points. Near the end it is played to reach a hole, or to
deny one, so each throw is tried instead in many deals, which both players play out to the score.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from engine.computer.expert import mind, odds, stakes
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    FIRST_KEEP,
    FIRST_THROW,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    SHOW,
    THROW_COPIES,
    THROWS,
    Array,
    number_of,
)
from engine.computer.expert.model import Model
from engine.computer.expert.playout import Shows, dealers_chance, play_out
from engine.computer.expert.policy import FLUSH, PlayPolicy, make_policy
from engine.computer.expert.tables import TARGET
from engine.computer.expert.throw import Throws
from engine.computer.expert.turns import Turn, first_turn, with_starter

# Every throw is tried in the first number of deals. At each later one, so many of the best at most go on.
ROUNDS = ((200, 15), (600, 6), (1400, 3), (2400, 2))
# A throw that is this many standard errors behind the best goes no further.
BEHIND = 2.5
# [deal, use]: numbers from 0 to 1, which cover that range more evenly than random ones would.
_LUCK = (0.5 + np.arange(ROUNDS[-1][0])[:, None] * np.sqrt([2, 3, 5, 7, 11])) % 1
_FOR_SPLIT, _FOR_STARTER, _FOR_FLUSH, _FOR_NOBS, _FOR_PLAY = range(5)


class _Deals(NamedTuple):
    """By deal: the starter's rank and suit, and the opponent's cards."""

    starters: Array
    suits: Array
    keeps: Array
    throws: Array
    shows: Array
    # 1 if they threw his nobs.
    nobs: Array


class _Throw(NamedTuple):
    role: int
    keep: int
    # [starter, suit]
    shows: Array
    # [their throw, starter], by rank; then [suit], for his nobs among our two.
    cribs: Array
    nobs: Array


def win_chances(throws: Throws) -> Array:
    role, (mine, theirs) = int(throws.dealing), throws.scores
    needs = TARGET - mine, TARGET - theirs
    before = first_turn(*(needs[::-1] if throws.dealing else needs))
    deals, policy = (
        _deal(throws, stakes.throws_to_the_score(1 - role, before)),
        make_policy(to_the_score=True),
    )
    ours = [_our_throw(throws, at) for at in range(len(throws.thrown))]
    # Throws that differ only in suits that cannot score are tried once.
    kinds = [(throw.keep, throw.shows.tobytes(), throw.nobs.tobytes()) for throw in ours]
    same_as = [kinds.index(kind) for kind in kinds]

    wins, tried = np.zeros((len(ours), len(_LUCK))), np.zeros(len(ours), int)
    left, tie_break = np.unique(same_as), mind.TIE_BREAK * throws.points
    chances = np.zeros(len(ours))
    for count, most in ROUNDS:
        left = left[:most]
        for at in left:
            _try(mind.model(), policy, before, ours[at], deals, _LUCK[:count], tried[at], wins[at])
        tried[left] = count
        chances[left] = wins[left, :count].mean(axis=1) + tie_break[left]
        left = left[np.argsort(-chances[left], kind="stable")]
        best = left[0]
        behind = wins[best, :count] - wins[left, :count]
        left = left[behind.mean(axis=1) <= BEHIND * behind.std(axis=1) / np.sqrt(count)]
    # A throw that was dropped is measured against the best in the deals that both were tried in.
    for at in set(same_as) - {best}:
        gap = (wins[at] - wins[best])[: tried[at]].mean() + tie_break[at] - tie_break[best]
        chances[at] = chances[best] + min(gap, -mind.TIE_BREAK / 1000)
    return chances[same_as]


def _our_throw(throws: Throws, at: int) -> _Throw:
    cribs = SHOW[CRIB[number_of(throws.thrown[at]) - FIRST_THROW]]
    return _Throw(int(throws.dealing), int(throws.keeps[at]), throws.shows[at], cribs, throws.nobs_thrown[at])


def _deal(throws: Throws, their_throws: Array) -> _Deals:
    splits = odds.their_splits(their_throws, throws.unseen).ravel()
    possible = np.flatnonzero(splits > 0)
    ends = splits[possible].cumsum(dtype=float)
    drawn = possible[np.searchsorted(ends, _LUCK[:, _FOR_SPLIT] * ends[-1])]
    flushes, keeps, thrown = np.unravel_index(drawn, (2, KEEPS, THROWS))
    pack = throws.unseen - KEEP_COPIES[keeps] - THROW_COPIES[thrown]
    starters, luck = _draw(pack, _LUCK[:, _FOR_STARTER])
    suits, _ = _draw(throws.starter_suits[starters], luck.clip(max=0.999))
    # The starter joins a flush about one time in five.
    by_suit = flushes * (FLUSH + (_LUCK[:, _FOR_FLUSH] < 0.2))
    # The unseen jacks are taken in turn: those that they kept, those that they threw, and the rest.
    jack = _LUCK[:, _FOR_NOBS] * throws.unseen[JACKS] - KEEP_COPIES[keeps, JACKS]
    hidden = (starters != JACKS) & (throws.starter_suits[JACKS, suits] > 0) & bool(throws.thrown[0][0].suit)
    kept, in_crib = hidden & (jack < 0), hidden & (jack >= 0) & (jack < THROW_COPIES[thrown, JACKS])
    return _Deals(
        starters, suits, keeps.copy(), thrown.copy(), SHOW[keeps, starters] + by_suit + kept, in_crib * 1
    )


def _draw(weights: Array, lucks: Array) -> tuple[Array, Array]:
    """Like `playout.draw`, for each row of weights."""
    ends, rows = weights.cumsum(axis=1), np.arange(len(lucks))
    at = lucks * ends[:, -1]
    drawn = (ends <= at[:, None]).sum(axis=1)
    return drawn, 1 - (ends[rows, drawn] - at) / weights[rows, drawn]


@compiled()
def _try(
    model: Model,
    policy: PlayPolicy,
    before: Turn,
    ours: _Throw,
    deals: _Deals,
    luck: Array,
    first: int,
    wins: Array,
) -> None:
    """Put in `wins` our chance of the game after each deal, from the `first` to the end of `luck`."""
    for deal in range(first, len(luck)):
        starter, suit = deals.starters[deal], deals.suits[deal]
        crib = ours.cribs[deals.throws[deal], starter] + ours.nobs[suit] + deals.nobs[deal]
        hands = FIRST_KEEP + ours.keep, FIRST_KEEP + deals.keeps[deal]
        shows = Shows(int64(ours.shows[starter, suit]), deals.shows[deal], crib)
        if ours.role == DEALER:
            hands, shows = (hands[1], hands[0]), Shows(shows.dealer, shows.pone, crib)
        end = play_out(model, policy, with_starter(before, starter), hands, shows, luck[deal, _FOR_PLAY])
        chance = dealers_chance(model, end, shows)
        wins[deal] = chance if ours.role == DEALER else 1 - chance
