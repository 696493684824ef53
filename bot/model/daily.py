"""How a daily game stands."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.model.refusal import Refusal


class Rank(NamedTuple):
    place: int
    field: int


@dataclass(frozen=True, slots=True)
class Placing:
    """How a daily game stands. It has no places if it was finished late, and none `here` in a DM."""

    margin: int
    accuracy: float
    streak: int
    here: Rank | None = None
    overall: Rank | None = None


class DailyRefusal(Refusal, Enum):
    TRIED = auto()
