"""Why a time to start at is not taken."""

from typing import NamedTuple

from bot.model.refusal import DetailedRefusal


class UnreadableStart(DetailedRefusal):
    # The words that were not understood.
    typed: str


class NoSuchStart(DetailedRefusal):
    # Only the date or the time of day, like `April 31` or `25:00`.
    typed: str


class StartRepeats(DetailedRefusal):
    word: str


class SeveralStarts(DetailedRefusal):
    typed: str


class StartInMonths(DetailedRefusal):
    typed: str


class StartNeedsTime(DetailedRefusal):
    typed: str


class StartNeedsZone(DetailedRefusal):
    typed: str


class StartClashes(DetailedRefusal):
    one: str
    other: str


class WrongWeekday(DetailedRefusal):
    date: str
    actual: str
    stated: str


class StartIsSkipped(DetailedRefusal):
    written: str


class StartReading(NamedTuple):
    at: int
    # What to type to mean this and no other.
    written: str
    # False if it has just passed, or is too far ahead.
    can_start: bool


class AmbiguousStart(DetailedRefusal):
    readings: tuple[StartReading, ...]


class StartHasPassed(DetailedRefusal):
    at: int


class StartTooFar(DetailedRefusal):
    at: int
    days: int
