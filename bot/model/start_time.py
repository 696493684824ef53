"""Why a time to start at is not taken."""

from bot.model.refusal import DetailedRefusal


class UnreadableStart(DetailedRefusal):
    typed: str


class StartNeedsZone(DetailedRefusal):
    typed: str


class UnknownZone(DetailedRefusal):
    typed: str


class StartHasPassed(DetailedRefusal):
    at: int


class StartTooFar(DetailedRefusal):
    days: int
