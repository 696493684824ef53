"""Why an offer may not be made or taken up, or a game may not start."""

from enum import Enum, auto

from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.venue import ChannelLoss, Permission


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
