"""How a daily game stands."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import Enum, auto
from typing import NamedTuple

from bot.model.pace import DAY, HOUR
from bot.model.player import Player
from bot.model.refusal import Refusal
from bot.model.venue import Venue

# How long after its day has ended a daily can still be finished for a place. Then its cards are open.
GRACE_SECONDS = 3 * HOUR
# Reminders stop after this many in a row have been ignored.
MOST_IGNORED = 7


def day_of(when: float) -> date:
    return datetime.fromtimestamp(when, UTC).date()


def closes_at(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp() + DAY + GRACE_SECONDS


class Rank(NamedTuple):
    place: int
    field: int


@dataclass(frozen=True, slots=True)
class Placing:
    """How a daily game stands. It has no places if it was late, and none `here` off a server's board."""

    margin: int
    # None if they made no choice that mattered.
    accuracy: float | None
    streak: int
    here: Rank | None = None
    overall: Rank | None = None
    # By a restore, which also leaves it with no places.
    reopened: bool = False
    # If it was given up before half-way, it is ranked as a loss, and is in no streak.
    played: bool = True


class OpenDaily(NamedTuple):
    """An earlier day's game that its player has not finished."""

    game_id: int
    day: date
    # None once it is too late to be ranked.
    ranked_until: int | None


class Finisher(NamedTuple):
    """A line of a day's table."""

    game_id: int
    place: int
    # None for someone whom the reader may not be told of.
    player: Player | None
    margin: int
    accuracy: float | None


@dataclass(frozen=True, slots=True)
class DayTable:
    """How a day's ranked games stand, for one reader."""

    day: date
    final: bool
    # Whether it lists one server's players. If not, it lists everyone, and names only the reader.
    in_server: bool
    leaders: tuple[Finisher, ...]
    # The reader's line, if they are on it.
    mine: Finisher | None
    # These three are over all servers.
    field: int
    best: Finisher | None
    my_place: int | None


class Reminder(NamedTuple):
    day: date
    streak: int
    # Whether it is the last, unless they play.
    last: bool
    # Where they began their latest daily, if that was in a server.
    venue: Venue | None


class DailyRefusal(Refusal, Enum):
    TRIED = auto()
    NOT_OPEN = auto()
    NO_BEST_GAME = auto()
    NO_DM = auto()
