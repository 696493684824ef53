"""Working a thing out once for each round.

A result replaces only its own round. The others are the very same tuples as before, so what was worked out
from them still holds. Without this, each result in a league of 64 would go over two thousand fixtures.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from engine.tournament.fixtures import Round

_T = TypeVar("_T")
_Others = TypeVarTuple("_Others")

# Enough for several of the largest leagues. A round holds only entrant numbers, so no personal data lingers.
MOST_REMEMBERED = 512


def once_a_round(work: Callable[[Round, *_Others], _T]) -> Callable[[Round, *_Others], _T]:
    """Like `functools.cache`, but by the round's identity, since hashing it would cost as much as the work.

    Callers share each answer, so none may change it.
    """
    remembered: dict[tuple[object, ...], tuple[Round, _T]] = {}

    @wraps(work)
    def recall(fixtures: Round, *others: *_Others) -> _T:
        key = (id(fixtures), others)
        found = remembered.get(key)
        if found is None:
            if len(remembered) >= MOST_REMEMBERED:
                remembered.clear()
            # The key holds the round's `id()`, so the round is kept alive, or another could reuse that.
            found = remembered[key] = (fixtures, work(fixtures, *others))
        return found[1]

    return recall
