"""How a daily game stands."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from bot.model.refusal import Refusal


class Rank(NamedTuple):
    place: int
    field: int


@dataclass(frozen=True, slots=True)
class Placing:
    """How a daily game stands. It has no places if it was late, and none `here` off a server's board."""

    margin: int
    accuracy: float
    streak: int
    here: Rank | None = None
    overall: Rank | None = None
    # By a restore, which also leaves it with no places.
    reopened: bool = False


class OpenDaily(NamedTuple):
    """An earlier day's game that its player has not finished."""

    game_id: int
    day: date
    # None once it is too late to be ranked.
    ranked_until: int | None


class DailyRefusal(Refusal, Enum):
    TRIED = auto()
