"""The chances of the cards that we cannot see, and of the game from any score."""

from functools import cache

import numpy as np

from engine.cards import JACK, SUITS, Card, Cards
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import (
    CRIB,
    JACKS,
    KEEP_COPIES,
    KEEP_DRAWS,
    RANKS,
    SHOW,
    SIX,
    SIX_DRAWS,
    THROW_COPIES,
    Array,
)
from engine.computer.expert.tables import TARGET, load_tables

# Room for any hand's points, 0 to 29, with nobs and a flush added without looking.
POINTS = 36
# The share of hands taken to be kept at random, so that an odd opponent is never thought impossible.
ODD_KEEPS = 0.02
# Two cards of one suit make a crib flush about this often.
CRIB_FLUSH = 11 / 50 * 10 / 49 * 9 / 48


def their_splits(throws: Array, unseen: Array, keeps: Array | slice = slice(None)) -> Array:
    """[flush, keep, throw]: the chance of each way that the opponent may have been dealt, and thrown."""
    ways = SIX_DRAWS.ways(unseen)
    return np.asarray(throws[:, keeps] * (ways / ways.sum()).take(SIX[keeps]))


def with_odd_keeps(keeps: Array, unseen: Array) -> Array:
    keeps, random = keeps.astype(float), KEEP_DRAWS.ways(unseen).astype(float)
    return np.asarray((1 - ODD_KEEPS) * keeps / keeps.sum() + ODD_KEEPS * random / random.sum())


def by_starter(splits: Array, unseen: Array) -> tuple[Array, Array]:
    """[keep, starter] and [throw, starter]: each with the starter drawn from the cards that it leaves."""
    keeps = splits.sum(axis=1)[:, None] * (unseen - KEEP_COPIES) - splits @ THROW_COPIES.astype(np.float32)
    throws = splits.sum(axis=0)[:, None] * (unseen - THROW_COPIES) - splits.T @ KEEP_COPIES.astype(np.float32)
    return keeps.clip(min=0), throws.clip(min=0)


def nobs_chances(seen: Cards) -> Array:
    """[starter]: the chance that a jack which we have not seen is his nobs."""
    hidden = [suit for suit in SUITS if Card(JACK, suit) not in seen]
    share = np.zeros(RANKS)
    for rank in range(RANKS):
        suits = [suit for suit in SUITS if Card(rank + 1, suit) not in seen]
        if suits and hidden and rank != JACKS:
            share[rank] = sum(suit in hidden for suit in suits) / len(suits) / len(hidden)
    return share


@compiled()
def spread(points: Array, weights: Array, nobs: Array) -> Array:
    """[starter, points], from [hand, starter] arrays of points by rank, of weights and of nobs' chances."""
    found = np.zeros((points.shape[1], POINTS))
    for hand in range(len(points)):
        for starter in range(points.shape[1]):
            with_nobs = weights[hand, starter] * nobs[hand, starter]
            found[starter, points[hand, starter]] += weights[hand, starter] - with_nobs
            found[starter, points[hand, starter] + 1] += with_nobs
    return found


def show_chances() -> Array:
    """[keep, points]: over all the starters that it leaves, with nobs and without a flush."""
    nobs = KEEP_COPIES[:, JACKS] / 4 * (np.arange(RANKS) != JACKS)[:, None]
    return spread(SHOW.T.copy(), (4 - KEEP_COPIES.T.copy()) / 48, nobs.copy())


def shifted(chances: Array, points: int, how_often: float | Array) -> Array:
    """The same spread of points, with more added some of the time."""
    return np.asarray(chances + how_often * (np.roll(chances, points, axis=-1) - chances))


def crib_averages(throws: Array) -> Array:
    """[throw]: the mean crib when the other player throws like this, and only those two cards are known."""
    averages = np.zeros(len(THROW_COPIES))
    either = throws.sum(axis=0)
    for throw, copies in enumerate(THROW_COPIES):
        _, theirs = by_starter(their_splits(either, 4 - copies), 4 - copies)
        nobs = KEEP_COPIES[CRIB[throw], JACKS, None] / 4 * (np.arange(RANKS) != JACKS)
        averages[throw] = np.average(SHOW[CRIB[throw]] + nobs, weights=theirs)
    return averages


@cache
def after_show() -> Array:
    """[dealer's score, pone's score] once all is counted: the dealer's chance. Scores may overshoot."""
    chances = np.ones((2 * TARGET, 2 * TARGET))
    chances[:TARGET, :TARGET] = 1 - load_tables().board.T
    # The pone counts first.
    chances[:, TARGET:] = 0
    return chances
