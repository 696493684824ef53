"""Who is playing, and what they have chosen."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from bot.model.pace import Pace
from engine.computer import Level


@dataclass(frozen=True, slots=True)
class Player:
    """A person, who has a user id, or the computer, which has a level. An event's guest has neither."""

    name: str
    user_id: int | None = None
    level: Level | None = None


DELETED = Player("Deleted player")
# What the bot itself calls a player, as `reading_of` gives it.
RESERVED_NAMES = re.compile("you|computer( [a-c])?|deleted( player)?")


def reading_of(name: str) -> str:
    """Without what neither an eye nor a screen reader would notice: case, spacing and invisible marks."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(letter for letter in plain if unicodedata.category(letter) != "Cf").split())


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
    # For the games that they start without naming one. With none, the pace fits itself to the players.
    pace: Pace | None = None
    counts_own: bool = False
    # Whether a card that they tap waits for a second tap before it is laid.
    asks_first: bool = False
    hears_talk: bool = True
    # A `mute_mark` for each person whom they have muted.
    muted: frozenset[str] = frozenset()


def mute_mark(listener_id: int, speaker_id: int) -> str:
    """A hash in place of the speaker's id, so that it can outlast the deletion of their data."""
    return sha256(f"{listener_id} mutes {speaker_id}".encode()).hexdigest()[:16]
