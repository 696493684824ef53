"""Where a game is played."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a game was started. With no server, it is a DM, and the game has no table."""

    name: str
    channel_id: int
    guild_id: int | None = None

    @property
    def url(self) -> str:
        return f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"


class Permission(StrEnum):
    """Those that the bot asks a server for."""

    VIEW_CHANNEL = auto()
    SEND_MESSAGES = auto()
    EMBED_LINKS = auto()
    ATTACH_FILES = auto()
    CREATE_PUBLIC_THREADS = auto()
    SEND_MESSAGES_IN_THREADS = auto()


class LossCause(StrEnum):
    CHANNEL_DELETED = auto()
    THREAD_DELETED = auto()
    THREAD_LOCKED = auto()
    BOT_REMOVED = auto()
    AUTOMOD = auto()
    NO_PERMISSION = auto()


@dataclass(frozen=True, slots=True)
class ChannelLoss:
    """Why a game's channel can no longer be posted in."""

    cause: LossCause
    missing: tuple[Permission, ...] = ()
