"""The front door's refusals."""

from enum import Enum, auto

from bot.model.refusal import Refusal


class HelpRefusal(Refusal, Enum):
    MAY_NOT_POST = auto()
    CANNOT_POST = auto()
