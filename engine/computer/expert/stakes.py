"""What the opponent is likely to keep when the end is in sight, and points are no longer all alike."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.computer.expert import odds
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    PONE,
    RANKS,
    SHOW,
    SIX,
    Array,
)
from engine.computer.expert.odds import POINTS
from engine.computer.expert.tables import PEGS, TARGET, load_tables

# Someone is this near the game hole.
WITHIN = 26
# As a share of the spread between keeps: how far from the best a good player's keep may be.
SOFTNESS = 0.07
# The share of opponents taken to throw as they would at any other score.
HEEDLESS = 0.35


class _Usual(NamedTuple):
    """Chances over all deals: [role, keep], then [keep, points], [role, points] and [points]."""

    keeps: Array
    shows: Array
    hands: Array
    crib: Array


def end_in_sight(scores: tuple[int, int]) -> bool:
    return TARGET - max(scores) <= WITHIN


def their_throws(mine: int, theirs: int, *, dealing: bool) -> Array:
    """Like `Tables.throws` for the opponent's role, at these scores."""
    if not end_in_sight((mine, theirs)):
        return np.asarray(load_tables().throws[PONE if dealing else DEALER])
    return _throws_at(PONE, mine, theirs) if dealing else _throws_at(DEALER, theirs, mine)


# Wanted again for each card of the deal.
@lru_cache(maxsize=2)
def _throws_at(role: int, dealer: int, pone: int) -> Array:
    tables = load_tables()
    worth, crib_point = _keep_chances(role, dealer, pone)
    spread = np.sqrt(np.cov(worth, aweights=_usual().keeps[role]))
    cribs = tables.cribs[role] - _usual().crib @ np.arange(POINTS)
    liking = (worth[:, None] - worth.max() + np.outer(crib_point, cribs)) / (SOFTNESS * spread + 1e-5)
    # Within a range that neither overflows nor vanishes.
    liking = np.exp(liking.clip(-600, 600))
    plain, flush = tables.throws[role]
    # Flushes are kept as they always are. The rest of each six cards' chance is shared out afresh.
    share = np.bincount(SIX.ravel(), plain.ravel()) / np.bincount(SIX.ravel(), liking.ravel())
    heedful = liking * share.take(SIX)
    # Arithmetic on the tiniest floats is many times slower.
    heedful[heedful < 1e-4] = 0
    return np.array([HEEDLESS * plain + (1 - HEEDLESS) * heedful, flush], np.float32)


def _keep_chances(role: int, dealer: int, pone: int) -> tuple[Array, Array]:
    """[keep]: its holder's chance to win, less a constant, and what a point more in the crib adds."""
    tables, sign = load_tables(), 1 if role == DEALER else -1
    pegging = tables.pegging[role].reshape(KEEPS, -1).astype(np.float32)
    endings = np.array([_endings(role, dealer, pone, extra) for extra in (0, 1)], np.float32)
    by_show = endings.reshape(2, POINTS, -1) @ pegging.T / pegging.sum(axis=1)
    plain, richer = (by_show * _usual().shows.T).sum(axis=1)
    needs = TARGET - dealer, TARGET - pone
    race = tables.races[role, :, needs[0], needs[1]] if max(needs) < PEGS else 0
    return sign * (plain + race), sign * (richer - plain)


def _endings(role: int, dealer: int, pone: int, extra: int) -> Array:
    """[this role's hand, dealer's pegging, pone's]: the dealer's chance, with `extra` points in the crib."""
    usual, reach = _usual(), PEGS + POINTS - 1
    ahead = odds.after_show()[dealer + extra :, pone:][: reach + POINTS - 1, :reach]
    ahead = sliding_window_view(ahead, POINTS, axis=0) @ usual.crib
    # Average over the other player's hand, and lay out one table for each hand of this one's.
    other, own = (1, 0) if role == DEALER else (0, 1)
    ahead = sliding_window_view(ahead, POINTS, axis=other) @ usual.hands[1 - role]
    endings = np.moveaxis(sliding_window_view(ahead, POINTS, axis=own), 2, 0).copy()
    endings[:, TARGET - dealer :, :] = 1
    endings[:, :, TARGET - pone :] = 0
    return endings


@cache
def _usual() -> _Usual:
    pack = np.full(RANKS, 4)
    splits = np.array([odds.their_splits(throws, pack).sum(axis=0) for throws in load_tables().throws])
    nobs = KEEP_COPIES[:, JACKS] / 4 * (np.arange(RANKS) != JACKS)[:, None]
    shows = odds.spread(SHOW.T, (pack - KEEP_COPIES).T / 48, nobs)
    keeps, throws = splits.sum(axis=2), splits.sum(axis=1)
    cribs = np.bincount(CRIB.ravel(), np.outer(throws[PONE], throws[DEALER]).ravel(), KEEPS)
    return _Usual(keeps, shows, keeps @ shows, cribs @ shows)
