"""The chance to win from any score between two deals, taken as a race.

A deal is a series of moments at which one side may score: his heels, each card in turn, each hand, and the
crib. What each moment brings is measured in deals between club players, and taken to be independent of the
rest. The winner is the side that has enough at the earliest moment.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.cards import PACK
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import HEELS, JACKS, RANKS, Array
from engine.computer.sampler.dealing import Hidden, deal_unseen
from engine.computer.sampler.pegging import first_spot, play_out
from engine.computer.sampler.piles import load_piles
from engine.computer.sampler.shows import COPIES, count_shows, numbered
from engine.computer.sampler.splits import splits_for
from engine.rules import Rules

MEASURED_DEALS = 200 * len(PACK)
# The race is followed until the longest game is less likely than this to be going on.
_STILL_GOING = 1e-6


def win_chances(rules: Rules, dealer: int, side: int, needs: Array) -> Array:
    """[row]: that side's chance, for `needs` of [row, side], with this seat about to deal."""
    from_dealer = np.roll(needs, -dealer, axis=1)
    ours = (side - dealer) % rules.sides
    return _win_chances(_race(rules, ours), np.ascontiguousarray(from_dealer))


@compiled(any_order=True)
def _win_chances(race: Array, needs: Array) -> Array:
    found, chances = np.empty(len(needs)), np.empty(race.shape[2], np.float32)
    for row in range(len(needs)):
        chances[:] = 1
        for side in range(len(race)):
            for moment in range(len(chances)):
                chances[moment] *= race[side, needs[row, side], moment]
        found[row] = 0
        for moment in range(len(chances)):
            found[row] += chances[moment]
    return found


@cache
def _race(rules: Rules, ours: int) -> Array:
    """[side, need, each of our moments]: the chance that we go out just then, and that another has not yet.

    Seat 0 deals first.
    """
    # [side, points]: the chance of having made that many so far.
    made = np.zeros((rules.sides, rules.target))
    made[:, 0] = 1
    columns, dealer = [], 0
    while made.sum(axis=1).prod() > _STILL_GOING:
        for seat, chances in _moments(rules):
            side, short = rules.side_of(seat + dealer), made.cumsum(axis=1)
            made[side] = np.convolve(made[side], chances)[: rules.target]
            if side == ours:
                short[side] -= made[side].cumsum()
                columns.append(short)
        dealer += 1
    race = np.pad(np.stack(columns, axis=2), ((0, 0), (1, 0), (0, 0)))
    # Arithmetic on the tiniest floats is many times slower.
    return np.where(race < 1e-12, 0, race).astype(np.float32)


@cache
def _moments(rules: Rules) -> list[tuple[int, Array]]:
    """In order, when seat 0 deals: the seat that may score, and its chance of each number of points."""
    return [(seat, np.bincount(points) / len(points)) for seat, points in _scored(rules)]


def _scored(rules: Rules) -> Iterator[tuple[int, Array]]:
    splits, pack = splits_for(rules.kept, rules.thrown), numbered(PACK)
    ways, starters = splits.ways(np.full(RANKS, COPIES)), np.resize(pack, MEASURED_DEALS)
    seats = [
        Hidden(pack[:0], ways * splits.sensibly[rules.side_of(seat) == 0]) for seat in range(rules.seats)
    ]
    hands, crib = deal_unseen(rules, seats, pack, starters, seed=0)
    needs = np.full((len(hands), rules.sides), rules.target)
    whims = np.zeros((len(hands), rules.seats, RANKS), np.float32)
    plays = play_out(load_piles(), first_spot(rules, 0), hands, needs, whims)

    yield 0, HEELS * (starters // COPIES == JACKS)
    for nth in range(1, rules.kept + 1):
        for seat in rules.around_from(0):
            own = plays.seats == seat
            yield seat, (plays.points * (own & (own.cumsum(axis=1) == nth))).sum(axis=1)
    for seat in rules.around_from(0):
        yield seat, count_shows(hands[:, seat], starters)
    yield 0, count_shows(crib, starters, crib=True)
