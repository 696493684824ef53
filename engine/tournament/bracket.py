"""The shape of a knockout."""

import math
from collections.abc import Sequence

from engine.tournament.fixtures import Fixture, Round
from engine.tournament.pairing import BYE


def qualifying_places(entrants: int) -> int:
    """One in four, rounded up, and enough for a final."""
    return max(2, math.ceil(entrants / 4))


def depth(fixtures: Round) -> int:
    """How many rounds there are, from this one to the final."""
    return len(fixtures).bit_length()


def first_round(seeds: Sequence[int]) -> Round:
    """First plays last, so the top seeds take the byes, and the best two can meet only in the final."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for higher in order for seed in (higher, 2 * len(order) - 1 - higher)]
    return _paired([seeds[seed] if seed < len(seeds) else BYE for seed in order])


def round_after(fixtures: Round) -> Round:
    return _paired([fixture.winner for fixture in fixtures if fixture.winner is not None])


def round_to_come(fixtures: Round) -> list[tuple[int | None, int | None]]:
    """The next round's matches, as far as they are known."""
    return [(one.winner, other.winner) for one, other in zip(fixtures[::2], fixtures[1::2], strict=False)]


def _paired(entrants: Sequence[int]) -> Round:
    return tuple(map(Fixture.between, entrants[::2], entrants[1::2]))
