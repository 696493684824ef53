"""Why something was not done, as values. Each part of the product has its own, which `render` words."""

from enum import Enum, auto


class Refusal:
    """An enum's member, or a dataclass where there is more to say."""


class Refused(Exception):
    """What a player asked for was not done, and nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        # Only its kind may reach a log, since it can name a card that is still hidden.
        super().__init__(type(refusal).__name__)
        self.refusal = refusal


class RequestRefusal(Refusal, Enum):
    OUTDATED_BUTTON = auto()
    OUTDATED_COMMAND = auto()
    TOO_MANY_COMMANDS = auto()
    NOT_SAVED = auto()
    FAILED = auto()
