"""Where a game is played."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Reach(StrEnum):
    """How the bot can put messages in a venue."""

    # A server's channel, where it posts and edits by id.
    CHANNEL = auto()
    # Its own DM with each player, where the panels are the whole game.
    DM = auto()
    # A place that it is not in, where it can only answer commands and taps.
    INTERACTIONS = auto()


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a game was started."""

    name: str
    # 0 if there is no one place.
    channel_id: int
    # The server whose settings and records the game goes by.
    guild_id: int | None = None
    reach: Reach = Reach.CHANNEL
    # A server that has not added the bot. It is kept only for links.
    outside_guild_id: int | None = None
    # The channel that holds it, if it is a thread.
    parent_id: int | None = None

    @property
    def shared(self) -> bool:
        """Whether others can see it, so that it can hold a table."""
        return self.reach is not Reach.DM

    @property
    def takes_posts(self) -> bool:
        """Whether the bot can post there unasked, as it must to mention someone."""
        return self.reach is Reach.CHANNEL

    @property
    def needs_taps(self) -> bool:
        """Whether its messages can be written only for a while after a command or a tap there."""
        return self.reach is Reach.INTERACTIONS

    @property
    def url(self) -> str:
        server = self.guild_id or self.outside_guild_id or "@me"
        return f"https://discord.com/channels/{server}/{self.channel_id}"


@dataclass(frozen=True, slots=True)
class MessageCopy:
    """A message that was sent to one person: a DM, or a mention."""

    user_id: int
    channel_id: int
    message_id: int


# For people who share no place.
BY_DM = Venue("DM", 0, reach=Reach.DM)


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
