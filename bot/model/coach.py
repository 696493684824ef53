"""A player's practice, and what the coach declines."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.refusal import Refusal
from engine.errors import CribbageError


@dataclass(frozen=True, slots=True)
class Drill:
    kind: str
    question: int
    streak: int
    best: int


class CoachRefusal(Refusal, Enum):
    NO_HINT = auto()
    OWN_CARDS = auto()
    ONE_SCORE = auto()
    NOTHING_TO_REVIEW = auto()
    STILL_PLAYING = auto()
    OUTDATED_REVIEW = auto()
    OUTDATED_QUESTION = auto()
    ANSWERED = auto()
    NOT_PICKED = auto()


@dataclass(frozen=True, slots=True)
class NoReview(Refusal):
    error: CribbageError


@dataclass(frozen=True, slots=True)
class NotOpenYet(Refusal):
    opens_at: float


@dataclass(frozen=True, slots=True)
class NotCards(Refusal):
    error: CribbageError


@dataclass(frozen=True, slots=True)
class WrongCardCount(Refusal):
    given: int
    # To be counted, as against thrown from.
    counting: bool


@dataclass(frozen=True, slots=True)
class UnknownTopic(Refusal):
    typed: str
