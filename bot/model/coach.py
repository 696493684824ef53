"""A player's practice, and what the coach declines."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.setup import Setup
from engine.coach.drills import Puzzle
from engine.errors import CribbageError


@dataclass(frozen=True, slots=True)
class Drill:
    kind: str
    question: int
    streak: int
    best: int


class PuzzleKind(StrEnum):
    """The drills that ask about a position in a game."""

    PEGGING = auto()
    ENDGAME = auto()
    MISTAKES = auto()
    HABIT = auto()


class OldMistake(NamedTuple):
    """One that a player has yet to get right. `number` counts their decisions in that game, from 0."""

    id: int
    game: int
    number: int


@dataclass(frozen=True, slots=True)
class Question:
    """A puzzle as it is put to a player. An answer names its `id`, and so counts only once."""

    kind: PuzzleKind
    id: int
    puzzle: Puzzle
    mistake: OldMistake | None = None


class MistakesLeft(NamedTuple):
    number: int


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
    NO_MISTAKES = auto()
    NO_HABIT = auto()
    NOT_A_WITNESS = auto()


class NoReview(DetailedRefusal):
    error: CribbageError


class ReviewSharedLately(DetailedRefusal):
    again_at: int


class NotOpenYet(DetailedRefusal):
    setup: Setup


class NotCards(DetailedRefusal):
    error: CribbageError


class WrongCardCount(DetailedRefusal):
    given: int
    wanted: int


class UnknownTopic(DetailedRefusal):
    typed: str
