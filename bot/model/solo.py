"""Why a move in solitaire or squares is refused."""

from enum import Enum, auto

from bot.model.refusal import DetailedRefusal, Refusal
from engine.errors import CribbageError


class SoloRefusal(Refusal, Enum):
    GONE = auto()
    SHARED = auto()
    FINISHED = auto()


class IllegalSoloMove(DetailedRefusal):
    error: CribbageError
