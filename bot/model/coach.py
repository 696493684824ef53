"""A player's practice, and what the coach declines."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.setup import Setup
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


class NoReview(DetailedRefusal):
    error: CribbageError


class NotOpenYet(DetailedRefusal):
    setup: Setup


class NotCards(DetailedRefusal):
    error: CribbageError


class WrongCardCount(DetailedRefusal):
    given: int
    wanted: int


class UnknownTopic(DetailedRefusal):
    typed: str
