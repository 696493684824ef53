"""Taking a typed time apart. Every word goes to one part, or else the whole is refused."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from bot.chat.start_time.zones import Zone, fixed_zone, zones_called
from bot.model.event import (
    NoSuchStart,
    SeveralStarts,
    StartInMonths,
    StartNeedsTime,
    StartNeedsZone,
    StartRepeats,
    UnreadableStart,
)
from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.refusal import Refused

# Not from `calendar`, whose names follow the host's language.
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NOON, MIDNIGHT = 12 * HOUR, 24 * HOUR


class TimeOfDay(NamedTuple):
    typed: str
    # Each way to read it, in seconds from the start of the day. `MIDNIGHT` is the day's end.
    readings: tuple[int, ...]


class PartOfDay(NamedTuple):
    typed: str
    # In seconds from the start of the day. A night runs on into the next.
    first: int
    last: int


class WrittenDate(NamedTuple):
    typed: str
    year: int | None
    # Each way to read it, as month and day. `The 15th` has no month.
    readings: tuple[tuple[int | None, int], ...]


class DaysAhead(NamedTuple):
    typed: str
    days: int


class NamedWeekday(NamedTuple):
    typed: str
    # From 0, for Monday.
    number: int
    # `this`, `next`, `this week`, `next week`, or empty.
    which: str


class NamedZone(NamedTuple):
    typed: str
    readings: list[Zone]


StatedDay = WrittenDate | DaysAhead | NamedWeekday


@dataclass(frozen=True)
class StatedTime:
    """Days and zones may be stated more than once, as in `Friday 9 Jan`. The most exact day is first."""

    time: TimeOfDay
    parts_of_day: list[PartOfDay]
    days: list[StatedDay]
    zones: list[NamedZone]


def _any_start_of(names: tuple[str, ...]) -> str:
    """A pattern for three letters or more of any name."""
    return "|".join(name[:length].lower() for name in names for length in range(len(name), 2, -1))


_NUMBERS = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "eleven": 11,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_ISO_STAMP = re.compile(r"(\d{4}-\d\d-\d\d)t(\d\d:\d\d(?::00(?:\.0+)?)?)")

_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_UNIT = r"w(?:(?:ee)?ks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?"
# No other decimals, since 1.30 hours is as likely to mean an hour and a half.
_SPAN = re.compile(rf"(\d{{1,5}}(?:\.(?:5|25|75))?) ?({_UNIT})(?![a-z])")
_SPANS = re.compile(rf"(?:in )?(?:{_SPAN.pattern}(?: and | )?)+(?:from now|time)?")
_SPANS_IN_FIGURES = (
    (r"\bhalf an? ", "0.5 "),
    (r"\b(?:a )?quarter of an hour", "15 minutes"),
    (r"\ban? (?!half)", "1 "),
    (r"(\d) and a half ", r"\1.5 "),
    (r"(\d) ([a-z]+) and a half", r"\1.5 \2"),
    (r"(\d ?h(?:(?:ou)?rs?)? ?[0-5]\d)$", r"\1m"),
)
# With no `in`, these are how much of the world writes a time of day: 20h, 19h30, 1900 hours.
_CLOCK_LIKE_A_SPAN = re.compile(r"(?:1[3-9]|2[0-3])h(?:\d\d)?|\d{4} ?h[a-z]*")

# Neither end of a number may touch more of one, so that no part is read out of the middle of another.
_START, _END = r"(?<![\d:./])", r"(?![:./]?\d)"
_MONTH = rf"(?<![a-z])(?P<month>{_any_start_of(MONTHS)})(?![a-z])\.?"
_DAY = rf"{_START}(?P<day>\d\d?)(?:st|nd|rd|th)?{_END}"
_YEAR = rf"(?:[ -](?P<year>20[2-9]\d){_END})?"
_HALF = r"(?: ?(?P<half>[ap])\.? ?m\b\.?|(?P<letter>[ap])\b|(?P<joined>[ap])m)"
_PAST = r"(?:\b(?P<past>half past|(?:a )?quarter (?:past|after|to)|(?:5|10|20|25) past) )?"
_HOUR = rf"{_PAST}{_START}(?P<hour>\d\d?)"
_OFFSET = r"(?P<sign>[+-]) ?(?P<hours>0?\d|1[0-4])(?:[:.]?(?P<minutes>00|30|45))?(?![:.]?\d| ?[ap]\.?m)"
_OFFSETS = (
    rf"(?:utc|gmt) ?{_OFFSET}",
    rf"(?=\+){_OFFSET}",
    # A minus alone must look like no range: `20:00-0800` and `20:00 -08:00`, but not `07:00-09:00`.
    rf"(?<=:\d\d)(?=-\d{{4}}| -\d\d:?\d\d) ?{_OFFSET}",
)
_CLOCKS = (
    rf"{_HOUR}(?:[:.]?(?P<minute>\d\d)(?::00)?)?(?: o'?clock)?{_HALF}",
    rf"{_PAST}(?:{_START}12(?::00)? ?)?(?<![a-z])(?P<word>noon|midday|midnight)\b",
    rf"{_HOUR}[:h](?P<minute>\d\d)(?::00(?:\.0+)?)?{_END}(?: ?(?:h|hrs)\b)?",
    rf"{_HOUR}(?:h| ?o'?clock)\b",
)
# These could be dates, so they are times only where there is no other.
_BARE_CLOCKS = (
    rf"{_HOUR}\.?(?P<minute>\d\d){_END}(?: ?(?:h|hrs|hours)\b)?",
    # In `Friday 16` or `Friday 09`, the number is more likely a date.
    rf"(?<=at ){_HOUR}{_END}",
    rf"{_PAST}{_START}(?P<hour>[1-9]|1[0-2]){_END}",
)
_DATE_LIKE_A_CLOCK = re.compile(r"\d\d?\.(?:0[1-9]|1[0-2])")
_PARTS_OF_DAY = {"morning": (0, 12), "afternoon": (12, 19), "evening": (15, 25), "night": (16, 30)}
_DAYS_AHEAD = {
    "day after tomorrow": 2,
    "tomorrow|tomorow|tommorow|tommorrow|tmrw?|tmw": 1,
    "today": 0,
    "yesterday": -1,
}
_REPEATS = rf"\b(?:every\w*|each|daily|nightly|weekly|monthly|(?:{'|'.join(WEEKDAYS).lower()})s)\b"
_WEEKLY = re.compile(
    r"\b(?:(?:every|each|once a) week\b|weekly\b|(?:every|each)(?= (?:mon(?!th)|tue|wed|thu|fri|sat|sun)))"
    rf"|\b(?P<day>{'|'.join(WEEKDAYS)})s\b",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\b(?:to|till?|until|through|between|or|and)\b|\d ?[-/]|[-/] ?\d")
_FILLERS = {"at", "@", "on", "the", "of", "time", "from", "start", "starts", "starting", "sharp", "-", "."}
_LONGEST_ZONE = 4
# Stands where a part was taken out, so that the words on either side do not join up.
_TAKEN = "\n"


def tidied(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).lower().replace("’", "'")
    text = re.sub(r"[,()!`\"“”]", " ", re.sub("[–—−]", "-", text))
    text = _ISO_STAMP.sub(r"\1 \2 ", text)
    return " ".join(text.split()).removesuffix(".")


def without_weekly(typed: str) -> str:
    """`every Tuesday`, `Tuesdays` and `Tuesday weekly` are all `Tuesday`."""
    return _WEEKLY.sub(lambda found: found["day"] or "", typed)


def span_in(text: str) -> float | None:
    """The seconds in `in 2 hours` or `90m`, if the text is nothing else."""
    if _CLOCK_LIKE_A_SPAN.fullmatch(text):
        return None
    text = _in_figures(text)
    for pattern, figures in _SPANS_IN_FIGURES:
        text = re.sub(pattern, figures, text)
    if not _SPANS.fullmatch(text):
        return None
    return sum(float(amount) * _UNITS[unit[0]] for amount, unit in _SPAN.findall(text))


def _in_figures(text: str) -> str:
    """`seven forty-five` is `7:45`."""
    text = re.sub(r"\bforty[ -]five\b", "45", text)
    text = re.sub(rf"({_NUMBER_WORD.pattern}) (?=(?:fifteen|thirty|45)\b)", r"\1:", text)
    return _NUMBER_WORD.sub(lambda word: str(_NUMBERS[word[0]]), text)


class _Unread:
    """The text that no part has taken yet."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, *patterns: str) -> list[re.Match[str]]:
        found: list[re.Match[str]] = []
        for pattern in patterns:
            found += re.finditer(pattern, self.text)
            self.text = re.sub(pattern, _TAKEN, self.text)
        return found


def stated_in(typed: str) -> StatedTime:
    """The order matters: each step takes what the later ones could mistake for their own."""
    unread = _Unread(_in_figures(tidied(typed)))
    if repeats := unread.take(_REPEATS):
        raise Refused(StartRepeats(repeats[0][0]))
    if unread.take(r"\b(?:\d+|a|next) ?(?:months?|years?)\b"):
        raise Refused(StartInMonths(typed))
    unread.take(r"\b(?:my|our|local) time\b")

    iso = unread.take(rf"{_START}(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_END}")
    dates = [_date(each) for each in iso]
    dates += map(_date_in_figures, unread.take(rf"{_START}(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d){_END}"))
    zones = [_offset(each) for each in unread.take(*_OFFSETS)]
    clocks = unread.take(*_CLOCKS)
    marks = "/." if clocks else "/"
    dates += map(_date_in_figures, unread.take(rf"{_START}(\d\d?)([{marks}])(\d\d?){_END}()"))
    if not clocks and (either := re.search(rf"{_START}\d\d? {_MONTH} \d\d?{_END}(?![a-z])", unread.text)):
        # In `8 Jan 10`, either number could be the hour.
        raise _unreadable(either[0], typed)
    dates += map(
        _date, unread.take(rf"{_MONTH} ?(?:the )?{_DAY}{_YEAR}", rf"{_DAY}(?: of |[ -]|\. )?{_MONTH}{_YEAR}")
    )
    dates += map(_date, unread.take(rf"{_START}(?P<day>\d\d?)(?:st|nd|rd|th)\b"))

    parts = unread.take(r"\b(?:(?P<today>this |to)|in the )?(?P<part>morning|afternoon|evening|night|nite)\b")
    days: list[StatedDay] = [*dates, *_days_ahead(unread)]
    days += [DaysAhead(each[0], 0) for each in parts if each["today"]]
    days += _weekdays(unread)
    if span := re.search(rf".*{_START}\d{{1,3}} ?(?:{_UNIT})\b.*", unread.text):
        # A length of time among other words, as in `2 hours ago`. Its number is no hour of the day.
        raise _unreadable(span[0].strip(), typed)
    is_range = bool(_RANGE.search(unread.text.replace("quarter to", "")))
    if not clocks:
        clocks = unread.take(*_BARE_CLOCKS)
        if clocks and is_range:
            raise Refused(SeveralStarts(typed))
        if len(clocks) == 1 and not dates and _DATE_LIKE_A_CLOCK.fullmatch(clocks[0][0]):
            raise Refused(StartNeedsTime(typed))

    named, unknown = _zones_among(unread.text)
    if len(clocks) > 1 or (clocks and unknown and is_range):
        raise Refused(SeveralStarts(typed))
    if unknown:
        raise _unreadable(unknown, typed)
    if not clocks:
        raise Refused(StartNeedsTime(typed))
    time = _time_of_day(clocks[0], after_iso_date=bool(iso))
    if not (named or zones):
        raise Refused(StartNeedsZone(typed))
    return StatedTime(time, [_part_of_day(each) for each in parts], days, named + zones)


def _unreadable(words: str, typed: str) -> Refused:
    """Quotes the words at fault, or everything if those alone would mean nothing to whoever typed them."""
    telling = words in tidied(typed) and words != "in" and not words.isdecimal()
    return Refused(UnreadableStart(words if telling else typed))


def _number_of(word: str, names: tuple[str, ...]) -> int:
    return [name[:3].lower() for name in names].index(word[:3])


def _date(found: re.Match[str]) -> WrittenDate:
    year, month = found.groupdict().get("year"), found.groupdict().get("month")
    number = None
    if month:
        number = int(month) if month.isdecimal() else _number_of(month, MONTHS) + 1
    return WrittenDate(found[0], int(year) if year else None, ((number, int(found["day"])),))


def _date_in_figures(found: re.Match[str]) -> WrittenDate:
    """Some countries put the month first, and some the day."""
    one, _, other, year = found.groups()
    if len(year) == 2:
        year = f"20{year}"
    readings = ((int(one), int(other)), (int(other), int(one)))
    return WrittenDate(found[0], int(year) if year else None, readings)


def _days_ahead(unread: _Unread) -> Iterator[DaysAhead]:
    for each in unread.take(r"\bin (\d{1,3}|a) (day|week)s?\b"):
        number = 1 if each[1] == "a" else int(each[1])
        yield DaysAhead(each[0], number * 7 if each[2] == "week" else number)
    for words, days in _DAYS_AHEAD.items():
        yield from (DaysAhead(each[0], days) for each in unread.take(rf"\b(?:{words})\b"))


def _weekdays(unread: _Unread) -> Iterator[NamedWeekday]:
    name = rf"(?P<name>weds|{_any_start_of(WEEKDAYS)})\b\.?"
    for each in unread.take(
        rf"\b(?P<which>(?:this|next) week) (?:on )?{name}",
        rf"\b{name} (?:of )?(?P<which>(?:this|next) week)\b",
        rf"\b(?:(?P<which>this|next) )?{name}",
    ):
        yield NamedWeekday(each[0], _number_of(each["name"], WEEKDAYS), each["which"] or "")


def _part_of_day(found: re.Match[str]) -> PartOfDay:
    first, end = _PARTS_OF_DAY[found["part"].replace("nite", "night")]
    return PartOfDay(found[0], first * HOUR, end * HOUR - 1)


def _offset(found: re.Match[str]) -> NamedZone:
    ahead = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    return NamedZone(found[0].strip(), [fixed_zone(-ahead if found["sign"] == "-" else ahead)])


def _time_of_day(found: re.Match[str], *, after_iso_date: bool) -> TimeOfDay:
    parts = found.groupdict()
    past = _seconds_past(parts["past"])
    if word := parts.get("word"):
        return TimeOfDay(found[0], ((MIDNIGHT if word == "midnight" else NOON) + past,))
    hour, minute = int(parts["hour"]), int(parts.get("minute") or 0)
    half = parts.get("half") or parts.get("letter") or parts.get("joined")
    as_written = hour * HOUR + minute * MINUTE
    clashes = (half == "a" and hour > 12) or (half == "p" and hour == 0)
    if minute > 59 or as_written > MIDNIGHT or clashes or (past and minute):
        raise Refused(NoSuchStart(found[0]))
    morning = as_written % NOON
    has_24_hours = parts["hour"].startswith("0") or (after_iso_date and len(parts["hour"]) == 2)
    if hour > 12 or (has_24_hours and not half):
        readings = [as_written]
    elif half == "p":
        readings = [morning + NOON]
    elif half == "a":
        # `Friday 12am` is said of both ends of Friday.
        readings = [0, MIDNIGHT] if as_written == NOON else [morning]
    else:
        readings = [NOON, MIDNIGHT] if as_written == NOON else [morning, morning + NOON]
    return TimeOfDay(found[0], tuple(reading + past for reading in readings))


def _seconds_past(words: str | None) -> int:
    """What `half past` or `quarter to` adds to the hour."""
    if not words:
        return 0
    *_, amount, direction = words.split()
    minutes = {"half": 30, "quarter": 15}.get(amount) or int(amount)
    return -minutes * MINUTE if direction == "to" else minutes * MINUTE


def _zones_among(text: str) -> tuple[list[NamedZone], str]:
    """The zones, and the first stretch of words that are neither zones nor fillers."""
    zones: list[NamedZone] = []
    for stretch in text.split(_TAKEN):
        words = stretch.split()
        unknown: list[str] = []
        while words:
            if zone := _zone_at_start(words):
                if unknown:
                    break
                zones.append(zone)
                del words[: len(zone.typed.split())]
            elif (word := words.pop(0)) not in _FILLERS or unknown:
                unknown.append(word)
        while unknown and unknown[-1] in _FILLERS:
            unknown.pop()
        if unknown:
            return zones, " ".join(unknown)
    return zones, ""


def _zone_at_start(words: list[str]) -> NamedZone | None:
    """The longest name wins, so that `central european` is not read as `central`."""
    for length in range(min(len(words), _LONGEST_ZONE), 0, -1):
        typed = " ".join(words[:length])
        if zones := zones_called(typed.removeprefix("in the ").removeprefix("in ")):
            return NamedZone(typed, zones)
    return None
