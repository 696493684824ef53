"""Why something was not done, as values. Each part of the product has its own, which `render` words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import dataclass_transform


class Refusal:
    """The base of each part's enum of refusals."""


@dataclass_transform(frozen_default=True)
class DetailedRefusal(Refusal):
    """The base of a refusal that has fields."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Refused(Exception):
    """What a player asked for was not done, and nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        # Only its kind may reach a log, since it can name a card that is still hidden.
        super().__init__(type(refusal).__name__)
        self.refusal = refusal


class RequestRefusal(Refusal, Enum):
    OUTDATED_BUTTON = auto()
    # A button for something that this database has never had.
    LOST_TIME = auto()
    OUTDATED_COMMAND = auto()
    TOO_MANY_COMMANDS = auto()
    NO_FILES = auto()
    FORM_TOO_LATE = auto()
    MAY_NOT_SHARE = auto()
    NOT_SAVED = auto()
    FAILED = auto()
    # Of the front door, when it is to be posted for everyone.
    MAY_NOT_POST = auto()
    CANNOT_POST = auto()
