"""How a player is taken to split the cards that they are dealt into a keep and a throw."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from engine.computer.averages import crib_average
from engine.computer.expert.hands import RANKS, Array, Draws
from engine.computer.sampler.shows import COPIES, by_rank

# In points. A player strays about this far from the club player's throw.
SOFTNESS = 0.3
# How often they throw at random, as far as we can tell: for a flush, say, or to the score.
SLIP = 0.05
# Added up over some cards, these tell their ranks, in whatever order they come.
RANK_CODES = 6 ** np.arange(RANKS, dtype=np.int64)


class Splits:
    """Every keep and throw, by rank. The arrays of chances are [keep, throw]."""

    def __init__(self, kept: int, thrown: int) -> None:
        self.keeps, self.throws = _hands_of(kept), _hands_of(thrown)
        # [keep, rank]
        self.copies = _copies(self.keeps)
        codes = RANK_CODES[self.keeps].sum(axis=1)[:, None] + RANK_CODES[self.throws].sum(axis=1)
        different, which = np.unique(codes, return_inverse=True)
        dealt = (different[:, None] // RANK_CODES % RANK_CODES[1]).astype(np.int8)
        # Which of the different deals each split is of.
        self._dealt, self._draws = which.reshape(codes.shape), Draws(dealt)

        # A pair gives two ways to throw one of its cards, and so on.
        ways = np.array(
            [[comb(held, given) for given in range(thrown + 1)] for held in range(kept + thrown + 1)]
        )
        twins = np.ones(codes.shape)
        for in_keep, in_throw in zip(self.copies.T, _copies(self.throws).T, strict=True):
            twins *= ways[in_keep[:, None] + in_throw, in_throw]
        self.at_random = self._shared(twins)

        starters = COPIES - self.copies
        shows = by_rank(kept)[tuple(self.keeps.T)]
        hand = ((shows * starters).sum(axis=1) / starters.sum(axis=1))[:, None]
        crib = np.array([crib_average(tuple(ranks)) for ranks in (self.throws + 1).tolist()])
        # By whether it is their side's crib.
        self.sensibly = [
            (1 - SLIP) * self._shared(twins * np.exp((hand + sign * crib) / SOFTNESS)) + SLIP * self.at_random
            for sign in (-1, 1)
        ]

    def _shared(self, likings: Array) -> Array:
        """The chance of each split, given the ranks that were dealt."""
        return np.asarray(likings / np.bincount(self._dealt.ravel(), likings.ravel())[self._dealt])

    def ways(self, pool: Array) -> Array:
        """The ways to be dealt each split's ranks, from a pool with this many of each rank."""
        return np.asarray(self._draws.ways(pool).take(self._dealt))


@cache
def splits_for(kept: int, thrown: int) -> Splits:
    return Splits(kept, thrown)


def _hands_of(size: int) -> Array:
    return np.array(list(combinations_with_replacement(range(RANKS), size)), np.int8)


def _copies(hands: Array) -> Array:
    return np.asarray((hands[..., None] == np.arange(RANKS)).sum(axis=1))
