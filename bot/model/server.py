"""What a server's moderators have chosen, and where that puts a game's table."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.venue import Permission

MOST_CHANNELS = 25


class TableStyle(StrEnum):
    FULL = auto()
    THREAD = auto()
    COMPACT = auto()
    # Nothing in the channel at all. It is for games with the computer, and is no server's style.
    NONE = auto()
    # One message, which becomes the result. It is for where the bot can only answer interactions.
    SINGLE = auto()


@dataclass(frozen=True, slots=True)
class TablePlace:
    style: TableStyle = TableStyle.FULL
    # Under `THREAD`, once it has been opened.
    thread_id: int | None = None


@dataclass(frozen=True, slots=True)
class ServerSettings:
    style: TableStyle = TableStyle.FULL
    # Where games may be started. With none, anywhere.
    channels: tuple[int, ...] = ()
    host_role: int | None = None
    computer_public: bool = True
    # Whether table talk may be in players' own words, or only in stock lines.
    own_words: bool = True


class ServerRefusal(Refusal, Enum):
    NOT_MANAGER = auto()
    TOO_MANY_CHANNELS = auto()
    EVERYONE_AS_HOST = auto()


class PlayElsewhere(DetailedRefusal):
    channels: tuple[int, ...]


class ChannelClosedToBot(DetailedRefusal):
    channel: int
    missing: tuple[Permission, ...]


class NeedsHostRole(DetailedRefusal):
    role: int
