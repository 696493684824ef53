"""Who is playing, and what they have chosen."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.pace import Pace
from engine.computer import Level


@dataclass(frozen=True, slots=True)
class Player:
    """A person, who has a user id, or the computer, which has a level."""

    name: str
    user_id: int | None = None
    level: Level | None = None


DELETED = Player("Deleted player")


def with_computers(seats: tuple[Player | None, ...], level: Level) -> tuple[Player, ...]:
    """Fill the empty seats. Two or more computers are lettered, to tell them apart."""
    names = iter(["Computer"] if seats.count(None) == 1 else (f"Computer {letter}" for letter in "ABC"))
    return tuple(player or Player(next(names), level=level) for player in seats)


class HandPlace(StrEnum):
    DM = "dm"
    CHANNEL = "channel"


@dataclass(frozen=True, slots=True)
class Preferences:
    hand_place: HandPlace = HandPlace.DM
    alerts: bool = True
    words_only: bool = False
    # For the games with other people that they start without naming one.
    pace: Pace = Pace.LIVE
