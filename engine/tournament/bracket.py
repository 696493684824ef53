"""The shape of a knockout."""

import math
from collections.abc import Sequence

from engine.night import BYE
from engine.tournament.fixtures import Fixture, Round


def qualifying_places(entrants: int) -> int:
    """One in four, rounded up, and enough for a final."""
    return max(2, math.ceil(entrants / 4))


def bracket_size(players: int) -> int:
    return 1 << (players - 1).bit_length()


def first_round(seeds: Sequence[int]) -> Round:
    """First plays last, so the top seeds take the byes, and the best two can meet only in the final."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for higher in order for seed in (higher, 2 * len(order) - 1 - higher)]
    return _paired([seeds[seed] if seed < len(seeds) else BYE for seed in order])


def round_after(fixtures: Round) -> Round:
    return _paired([fixture.winner for fixture in fixtures if fixture.winner is not None])


def _paired(entrants: Sequence[int]) -> Round:
    return tuple(map(Fixture.between, entrants[::2], entrants[1::2]))
