"""Why a game ends with no result, and why a move is refused."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.model.refusal import Refusal
from engine.errors import CribbageError


class NoResult(StrEnum):
    LAPSED = auto()
    NOBODY_THREW = auto()
    NOBODY_TO_CLAIM = auto()
    PLAYER_UNREACHABLE = auto()
    PLAYER_DELETED = auto()
    SERVER_ERASED = auto()
    ENDED_BY_MODERATOR = auto()
    SETTLED_BY_HOST = auto()


class GameRefusal(Refusal, Enum):
    UNKNOWN = auto()
    DAMAGED = auto()
    OVER = auto()
    NOT_PLAYING = auto()
    ALREADY_MADE = auto()
    NOBODY_LATE = auto()
    NOT_MODERATOR = auto()
    OTHER_CHANNEL = auto()


@dataclass(frozen=True, slots=True)
class AgainstTheRules(Refusal):
    error: CribbageError


@dataclass(frozen=True, slots=True)
class ClaimTooSoon(Refusal):
    claimable_at: int
