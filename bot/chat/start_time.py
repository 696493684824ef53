"""Reading a time to start at, as people type it. Discord does not say what zone anyone is in."""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.refusal import Refused
from bot.model.start_time import StartHasPassed, StartNeedsZone, StartTooFar, UnknownZone, UnreadableStart

MOST_DAYS_AHEAD = 60

_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE}
_AMOUNTS = {"a": "1", "an": "1", "half an": "0.5"}
_SPAN = re.compile(
    r"(half an|an?|[0-9]{1,5}(?:\.[0-9]+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?)"
)
_SPANS = re.compile(rf"(?:in )?(?:{_SPAN.pattern}(?: and | )?)+(?P<minutes>(?<=h)[0-5][0-9])?(?:from now)?")
_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_ISO_DATE = re.compile(r"\b([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})(?:t|\b)")
_CLOCK = re.compile(
    r"\b(?P<hour>[0-9]{1,2})(?=[:.][0-9]{2}| ?[ap]\.?m\b)(?:[:.](?P<minute>[0-9]{2})(?::00)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?|\b(?P<word>noon|midnight)\b"
)
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_WEEKDAYS = {name.lower(): number for number, name in enumerate(calendar.day_name)}
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)?")
_OFFSET = re.compile(r"(?:utc|gmt|z)?(?:([+-])(0?[0-9]|1[0-4]):?([0-5][0-9])?)?")
_FILLERS = {"at", "on", "the", "of", "this", "next", "time"}
# People write EST all year round, and mean whatever the clock there says.
_ZONES = {
    "america/new_york": "et est edt eastern",
    "america/chicago": "ct cst cdt central",
    "america/denver": "mt mst mdt mountain",
    "america/los_angeles": "pt pst pdt pacific",
    "america/halifax": "ast adt atlantic",
    "america/anchorage": "akst akdt alaska",
    "pacific/honolulu": "hst hawaii",
    "europe/london": "bst uk",
    "europe/paris": "cet cest",
    "europe/athens": "eet eest",
    "asia/tokyo": "jst",
    "australia/perth": "awst",
    "australia/sydney": "aest aedt",
    "pacific/auckland": "nzst nzdt nz",
}


def read_start(typed: str, now: float) -> float:
    """A Unix time, or 0 for `now`."""
    text = " ".join(typed.lower().replace(",", " ").split())
    if text == "now":
        return 0
    if stamp := _STAMP.fullmatch(text):
        when = float(stamp[1])
    elif spans := _SPANS.fullmatch(text):
        seconds = sum(
            float(_AMOUNTS.get(n, n)) * _UNITS[unit[0]]
            for n, unit in _SPAN.findall(text.replace(" and ", " "))
        )
        when = now + seconds + int(spans["minutes"] or 0) * MINUTE
    else:
        try:
            when = _by_the_clock(text, typed, now)
        except (ValueError, OverflowError):
            raise Refused(UnreadableStart(typed)) from None
    if when <= now:
        raise Refused(StartHasPassed(round(when)))
    if when > now + MOST_DAYS_AHEAD * DAY:
        raise Refused(StartTooFar(MOST_DAYS_AHEAD))
    return when


def _by_the_clock(text: str, typed: str, now: float) -> float:
    """The next moment that fits, or else one that has passed."""
    written = _ISO_DATE.search(text)
    text = _ISO_DATE.sub(" ", text, count=1)
    if not (clock := _CLOCK.search(text)):
        raise ValueError(text)
    words = [word for word in _CLOCK.sub(" ", text, count=1).split() if word not in _FILLERS]
    about_day = [word for word in words if _is_about_the_day(word)]
    if not (place := [word for word in words if word not in about_day]):
        raise Refused(StartNeedsZone(typed))
    zone = _zone(place)
    today = datetime.fromtimestamp(now, zone).date()
    days = [date(*map(int, written.groups()))] if written else list(_days(about_day, today))
    at = _time_of_day(clock, evening="tonight" in about_day)
    # Friday's midnight is the one at its end.
    shift = timedelta(days=clock["word"] == "midnight")
    moments = [datetime.combine(day + shift, at, zone).timestamp() for day in days]
    return next((moment for moment in moments if moment > now), moments[0])


def _time_of_day(clock: re.Match[str], *, evening: bool) -> time:
    if clock["word"]:
        return time(12 if clock["word"] == "noon" else 0)
    hour, half = int(clock["hour"]), clock["half"] or "p" * evening
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif half == "a":
        raise ValueError(clock[0])
    return time(hour, int(clock["minute"] or 0))


def _named(word: str, names: dict[str, int]) -> int | None:
    """By three letters or more."""
    return next((number for name, number in names.items() if len(word) > 2 and name.startswith(word)), None)


def _is_about_the_day(word: str) -> bool:
    named = _named(word, _MONTHS | _WEEKDAYS) is not None
    return named or word in ("today", "tonight", "tomorrow") or word[0].isdigit()


def _days(words: list[str], today: date) -> Iterator[date]:
    """Those that could be meant, the soonest first."""
    dated = [word for word in words if _named(word, _WEEKDAYS) is None]
    match sorted(dated or words, key=lambda word: (word[0].isdigit(), word.isdigit() and len(word) == 4)):
        case []:
            yield from (today, today + timedelta(days=1))
        case ["today" | "tonight" | "tomorrow" as word]:
            yield today + timedelta(days=word == "tomorrow")
        case [word] if (weekday := _named(word, _WEEKDAYS)) is not None:
            yield from (today + timedelta(days=(weekday - today.weekday()) % 7, weeks=n) for n in (0, 1))
        case [name, number, *year] if (month := _named(name, _MONTHS)) and (
            day := _DAY_OF_MONTH.fullmatch(number)
        ):
            yield date(int("".join(year) or today.year + (month < today.month)), month, int(day[1]))
        case _:
            raise ValueError(words)


def _zone(words: list[str]) -> tzinfo:
    if offset := _OFFSET.fullmatch("".join(words)):
        sign, hours, minutes = offset.groups()
        ahead = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
        return timezone(-ahead if sign == "-" else ahead) if sign else UTC
    if key := _zone_keys().get("_".join(words)):
        return ZoneInfo(key)
    raise Refused(UnknownZone(" ".join(words)))


@cache
def _zone_keys() -> dict[str, str]:
    """By full name, by city and by abbreviation."""
    full = {
        key.lower(): key for key in sorted(available_timezones()) if "/" in key and not key.startswith("Etc")
    }
    cities = {name.rpartition("/")[2]: key for name, key in full.items()}
    return (
        cities | full | {each: full[name] for name in _ZONES.keys() & full for each in _ZONES[name].split()}
    )
