"""How long players are given."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400

# A game with only one person in it, or one that nobody claims, ends with no result after this.
LAPSE = 14 * DAY
# At the untimed pace: when whoever is kept waiting may claim the game or call it off, and when it lapses.
CALL_OFF = 30 * DAY
UNTIMED_LAPSE = 365 * DAY


class Pace(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"
    UNTIMED = "untimed"


class Allowance(NamedTuple):
    move: float
    # How long before the deadline the warning comes.
    warning: float
    # How long an offer stays open.
    offer: float


ALLOWANCES = {
    Pace.LIVE: Allowance(move=5 * MINUTE, warning=1 * MINUTE, offer=10 * MINUTE),
    Pace.RELAXED: Allowance(move=48 * HOUR, warning=12 * HOUR, offer=48 * HOUR),
    Pace.UNTIMED: Allowance(move=CALL_OFF, warning=3 * DAY, offer=7 * DAY),
}


@dataclass(frozen=True, slots=True)
class PaceChange:
    """How a live game is becoming a relaxed one, or became so."""

    # The seats that have asked to finish later, or agreed to.
    willing: frozenset[int] = frozenset()
    # Once it is made: the deal that was then being played.
    deal: int | None = None
    # The seat that made it, by moving after its time had run out.
    late: int | None = None
    # The seat that last turned a request down, and the deal in which it did.
    refusal: tuple[int, int] | None = None


class Stage(IntEnum):
    """How far the clock has run on the move that is awaited."""

    UNTIMED = 0
    RUNNING = 1
    WARNED = 2
    OVERDUE = 3
    # Time had run out, but an opponent who was as late has since thrown.
    WARNED_AGAIN = 4

    @property
    def is_warning(self) -> bool:
        return self in (Stage.WARNED, Stage.WARNED_AGAIN)
