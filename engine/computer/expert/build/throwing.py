"""How a good player throws, found by letting dealer and pone adapt to each other."""

from functools import cache
from itertools import combinations

import numpy as np

from engine.computer.expert import odds
from engine.computer.expert.hands import (
    DEALER,
    FIRST_KEEP,
    FIRST_THROW,
    HAND_NUMBER,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    PONE,
    RANKS,
    SHOW,
    SIX_COPIES,
    THROWS,
    Array,
)
from engine.computer.expert.tables import Tables, net_pegging

# In points. Players differ by about this much over a throw, as the score changes what they want.
SOFTNESS = 0.2
NOBS, FLUSH = 0.24, 4.2

_KEPT = list(combinations(range(6), 4))
# The places in a hand that its longest suit may fill, when that is four or more.
_SUITED = [places for size in (4, 5, 6) for places in combinations(range(6), size)]


@cache
def _deals() -> tuple[Array, Array, Array, Array, Array]:
    """For each six ranks: each split's keep, throw, hand average and share of its twins; and its suits."""
    copies = SIX_COPIES[SIX_COPIES.max(axis=1) <= 4].astype(int)
    sixes = np.array([np.repeat(np.arange(RANKS), row) for row in copies])
    splits = [(list(kept), [at for at in range(6) if at not in kept]) for kept in _KEPT]
    keeps = np.array([[HAND_NUMBER[tuple(hand)] for hand in sixes[:, kept].tolist()] for kept, _ in splits]).T
    throws = np.array([[HAND_NUMBER[tuple(two)] for two in sixes[:, gone].tolist()] for _, gone in splits]).T
    keeps, throws = keeps - FIRST_KEEP, throws - FIRST_THROW
    averages = (SHOW[keeps] * (4 - copies)[:, None]).sum(axis=2) / 46 + NOBS * KEEP_COPIES[keeps, JACKS]
    shares = 1 / (keeps[:, :, None] == keeps[:, None]).sum(axis=2)

    suits = np.zeros((len(sixes), len(_SUITED) + 1))
    for case, places in enumerate(_SUITED):
        inside = (sixes[:, places, None] == np.arange(RANKS)).sum(axis=1)
        # Each of those cards is in the suit, and no card of any other rank is.
        chance = np.where(inside, 1 / 4, 1 - copies / 4).prod(axis=1)
        suits[:, case] = 4 * chance * (inside.max(axis=1) == 1)
    suits[:, -1] = 1 - suits.sum(axis=1)
    return keeps, throws, averages, shares, suits


def _softened(worth: Array, shares: Array) -> Array:
    liking = shares[:, None] * np.exp((worth - worth.max(axis=2, keepdims=True)) / SOFTNESS)
    return np.asarray(liking / liking.sum(axis=2, keepdims=True))


def fit_throws(tables: Tables) -> None:
    """One round: each role answers the crib averages and the pegging as they stand."""
    keeps, throws, averages, shares, suits = _deals()
    flushes = np.array([[set(kept) <= set(places) for kept in _KEPT] for places in [*_SUITED, ()]])
    for role, sign in ((PONE, -1), (DEALER, 1)):
        shows = (averages + sign * tables.cribs[role, throws])[:, None] + FLUSH * flushes
        pegging = sign * net_pegging(tables.pegging[role])[keeps][:, None]
        # Half of players throw with the pegging in mind, and half for the hand and the crib alone.
        chances = suits[..., None] * (_softened(shows + pegging, shares) + _softened(shows, shares)) / 2
        for flush in (False, True):
            chosen = (chances * (flushes == flush)).sum(axis=1)
            table = np.bincount((keeps * THROWS + throws).ravel(), chosen.ravel(), KEEPS * THROWS)
            tables.throws[role, int(flush)] = np.where(table > 1e-4, table, 0).reshape(KEEPS, THROWS)
        tables.cribs[1 - role] = odds.crib_averages(tables.throws[role])


def facing_keeps(tables: Tables) -> Array:
    """[role, keep, the other's keep]: the chances, for a player who knows only their own four cards."""
    facing = np.zeros((2, KEEPS, KEEPS))
    for role in (PONE, DEALER):
        either = tables.throws[1 - role].sum(axis=0)
        for keep, copies in enumerate(KEEP_COPIES):
            facing[role, keep] = odds.with_odd_keeps(
                odds.their_splits(either, 4 - copies).sum(axis=1), 4 - copies
            )
    return facing
