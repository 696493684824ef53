"""Why a move in solitaire or squares is refused."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.refusal import Refusal
from engine.errors import CribbageError


class SoloRefusal(Refusal, Enum):
    GONE = auto()
    SHARED = auto()


@dataclass(frozen=True, slots=True)
class IllegalSoloMove(Refusal):
    error: CribbageError
