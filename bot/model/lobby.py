"""A game that is waiting for players, and why one may not start."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.setup import Terms
from bot.model.venue import ChannelLoss, Permission, Venue
from engine.computer import Level


@dataclass(frozen=True, slots=True)
class Invitation:
    """A game that is waiting for players to take its empty seats."""

    terms: Terms
    venue: Venue
    seats: tuple[Player | None, ...]
    host: Player
    # The one person who may accept, or None for anyone.
    friend: Player | None = None
    dealer: int | None = None
    follows: int | None = None
    # For any computer players that fill the empty seats.
    level: Level = Level.CLUB
    expires_at: float = 0
    message_id: int | None = None
    id: int = 0


class LobbyNews(Enum):
    """What can befall an invitation with no tap on its message."""

    EXPIRED = auto()
    PLAYER_DELETED = auto()
    SEAT_FREED = auto()


class LobbyRefusal(Refusal, Enum):
    CLOSED = auto()
    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    NEEDS_SERVER = auto()
    SCALE_WITHOUT_MATCH = auto()
    NOT_THE_EXPERTS_GAME = auto()
    TOO_MANY_CHALLENGES = auto()
    PRIVATE_THREAD = auto()
    CANNOT_POST = auto()
    HOST_ACCEPTING = auto()
    HOST_DECLINING = auto()
    HOST_LEAVING = auto()
    NOT_A_CHALLENGE = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    SIDE_FULL = auto()
    STILL_PLAYING = auto()
    NO_REMATCH = auto()
    REMATCH_ASKED = auto()
    REMATCH_BEGUN = auto()


class NotInvited(DetailedRefusal):
    friend: Player


class OnlyHostStarts(DetailedRefusal):
    host: Player


class OnlyHostWithdraws(DetailedRefusal):
    host: Player


class TooManyGames(DetailedRefusal):
    player: Player


class LacksPermission(DetailedRefusal):
    missing: tuple[Permission, ...]


class ChannelUnusable(DetailedRefusal):
    loss: ChannelLoss


class NotInServer(DetailedRefusal):
    invite_link: str
