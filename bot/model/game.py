"""Why a game ends with no result, and why a move is refused."""

from enum import Enum, StrEnum, auto

from bot.model.refusal import DetailedRefusal, Refusal
from engine.errors import CribbageError


class NoResult(StrEnum):
    LAPSED = auto()
    LAPSED_UNTIMED = auto()
    CALLED_OFF = auto()
    NOBODY_THREW = auto()
    NOBODY_TO_CLAIM = auto()
    DUEL_TIME_UP = auto()
    # Time is up, but its player was not to be reached with a reminder.
    DUEL_UNANNOUNCED = auto()
    PLAYER_UNREACHABLE = auto()
    PLAYER_DELETED = auto()
    SERVER_ERASED = auto()
    ENDED_BY_MODERATOR = auto()
    # As release 1.0 stored it.
    SETTLED_BY_HOST = auto()
    # By whoever runs its event. A game that was settled against one player has this too.
    SETTLED = auto()
    # Its players have agreed to play their event's game on a real board instead.
    REAL_BOARD = auto()


class GameRefusal(Refusal, Enum):
    UNKNOWN = auto()
    DAMAGED = auto()
    OVER = auto()
    NOT_PLAYING = auto()
    ALREADY_MADE = auto()
    NOBODY_LATE = auto()
    NOT_MODERATOR = auto()
    TABLE_MOVED = auto()
    OTHER_CHANNEL = auto()
    OWN_DUEL = auto()
    OWN_EVENT = auto()
    NOT_KEPT_WAITING = auto()


class PaceRefusal(Refusal, Enum):
    NOT_LIVE = auto()
    FIXED = auto()
    NOT_ASKED = auto()


class QueueRefusal(Refusal, Enum):
    NOT_AT_THIS_PACE = auto()
    NOT_TO_LAY = auto()


class AgainstTheRules(DetailedRefusal):
    error: CribbageError


class ClaimTooSoon(DetailedRefusal):
    # When it may be made.
    at: int


class SoloRefusal(Refusal, Enum):
    GONE = auto()
    SHARED = auto()
    NOT_POSTED = auto()
    FINISHED = auto()


class IllegalSoloMove(DetailedRefusal):
    error: CribbageError
