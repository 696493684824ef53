"""How the opponent is likely to throw in the endgame, when points are no longer all alike."""

from functools import cache, lru_cache

import numpy as np

from engine.computer.expert import mind
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import KEEP_COPIES, KEEPS, SIX, SIX_COPIES, THROW_COPIES, THROWS, Array
from engine.computer.expert.policy import SOFTNESS, weigh_keeps
from engine.computer.expert.tables import load_tables
from engine.computer.expert.turns import Turn

# Five or six cards of a suit are counted as this much more chance that exactly four are.
LONG_SUITS = 1.15
# Less likely splits are dropped: arithmetic on the tiniest floats is many times slower.
RARE = 1e-4


# Wanted again for each card of the deal.
@lru_cache(maxsize=2)
def throws_to_the_score(role: int, before: Turn) -> Array:
    """Like `Tables.throws[role]`, in a deal that begins with these needs."""
    keeps, flushes = np.tile(np.arange(KEEPS), 2), np.repeat([0, 1], KEEPS)
    worth, crib_point = (
        weigh_keeps(mind.model(), before, role, keeps, flushes).reshape(2, 2, KEEPS) / SOFTNESS
    )
    cribs = load_tables().cribs[role]
    # A throw's worth is split about the mean crib, so that no exponent is needlessly large.
    worth += crib_point * cribs.mean()
    by_keep = np.exp((worth - worth.max()).clip(min=-500))
    by_crib = np.exp(crib_point.astype(np.float32)[..., None] * (cribs - cribs.mean()).astype(np.float32))
    throws = np.zeros((2, KEEPS, THROWS), np.float32)
    _share_out((by_keep, by_crib), _ways_to_split(), SIX, np.zeros((2, len(SIX_COPIES))), throws)
    return throws


@cache
def _ways_to_split() -> tuple[Array, Array]:
    """[keep, throw]: how many of the 15 splits of those six ranks it is; and its chance of being a flush."""
    twins, suited = np.ones((2, KEEPS, THROWS), np.float32)
    for kept, thrown in zip(KEEP_COPIES.T[..., None], THROW_COPIES.T, strict=True):
        held = kept + thrown
        twins *= np.choose(thrown, (1, held, held * (held - 1) // 2))
        # Each rank kept has a card in the suit, and no other rank has.
        suited *= np.where(kept > 0, held / 4, 1 - held / 4).clip(0, 1)
    suited *= 4 * LONG_SUITS * (KEEP_COPIES.max(axis=1) == 1)[:, None]
    return twins, suited


@compiled()
def _share_out(
    likings: tuple[Array, Array], ways: tuple[Array, Array], sixes: Array, sums: Array, throws: Array
) -> None:
    """Share each six ranks among their splits, by how well each is liked without a flush and with one."""
    (by_keep, by_crib), (twins, suited), totals, flushed = likings, ways, sums[0], sums[1]
    for keep in range(KEEPS):
        for throw in range(THROWS):
            totals[sixes[keep, throw]] += twins[keep, throw] * by_keep[0, keep] * by_crib[0, keep, throw]
    for keep in range(KEEPS):
        for throw in range(THROWS):
            if suited[keep, throw] > 0:
                six, liking = sixes[keep, throw], by_keep[1, keep] * by_crib[1, keep, throw]
                others = max(totals[six] - by_keep[0, keep] * by_crib[0, keep, throw], 0)
                chance = suited[keep, throw] * liking / (liking + others)
                flushed[six] += chance
                throws[1, keep, throw] = chance if chance > RARE else 0
    for keep in range(KEEPS):
        for throw in range(THROWS):
            six, liking = sixes[keep, throw], by_keep[0, keep] * by_crib[0, keep, throw]
            chance = twins[keep, throw] * liking * (1 - flushed[six]) / totals[six]
            throws[0, keep, throw] = chance if chance > RARE else 0
