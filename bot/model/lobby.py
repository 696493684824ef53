"""A game that is waiting for players, and why one may not start."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.setup import Terms
from bot.model.venue import ChannelLoss, Permission, Venue
from engine.computer import Level


@dataclass(frozen=True, slots=True)
class InvitationCopy:
    """A message that carries an invitation to one player."""

    user_id: int
    channel_id: int
    message_id: int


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
    # It closes at this Unix time, or at this reading of the stopwatch if the host's clock has been set back.
    expires_at: float = 0
    due_at: float | None = None
    message_id: int | None = None
    id: int = 0
    # Who must have each seat, if it follows a game. `seats` then holds the people who have agreed.
    line_up: tuple[Player, ...] = ()
    copies: tuple[InvitationCopy, ...] = ()
    # What must be typed to accept it, if it is posted nowhere.
    code: str | None = None

    @property
    def awaited(self) -> list[Player]:
        """Those of the line-up who have yet to agree."""
        return [each for each in self.line_up if each.user_id and each not in self.seats]

    @property
    def resumes(self) -> bool:
        """Whether it takes up a match that was waiting."""
        match = self.terms.origin.policy.match
        return match is not None and match.played > 0

    def has_expired(self, now: float, reading: float) -> bool:
        return self.expires_at <= now or (self.due_at is not None and self.due_at <= reading)

    def names(self, user_id: int) -> bool:
        return any(each and each.user_id == user_id for each in (self.friend, *self.seats, *self.line_up))


class LobbyNews(Enum):
    """What can befall an invitation with no tap on its message."""

    EXPIRED = auto()
    PLAYER_DELETED = auto()
    SEAT_FREED = auto()
    BEGUN = auto()


class LobbyRefusal(Refusal, Enum):
    CLOSED = auto()
    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    OWN_CODE = auto()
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


class RematchRefusal(Refusal, Enum):
    """Of an offer with a line-up: a rematch, or a match to be resumed."""

    SAME_PLAYERS = auto()
    ALREADY_ACCEPTED = auto()
    NOT_WAITING = auto()
    MATCH_STOPPED = auto()
    RESUME_ASKED = auto()
    MATCH_RESUMED = auto()
    OTHER_OFFER = auto()
    CANNOT_REACH = auto()
    NO_DM = auto()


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


class ForcedPrivate(DetailedRefusal):
    invite_link: str


class RematchElsewhere(DetailedRefusal):
    url: str


class UnknownCode(DetailedRefusal):
    code: str


class NotACode(DetailedRefusal):
    typed: str


class JoinInDm(DetailedRefusal):
    bot_id: int
