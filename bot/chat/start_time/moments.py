"""Finding every moment that agrees with all that was typed. A start is taken only if there is just one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.chat.start_time.phrases import (
    MONTHS,
    WEEKDAYS,
    DaysAhead,
    NamedWeekday,
    StatedDay,
    StatedTime,
    WrittenDate,
    span_in,
    stated_in,
    tidied,
    without_weekly,
)
from bot.chat.start_time.zones import Zone, fixed_zone
from bot.model.event import (
    AmbiguousStart,
    NoSuchStart,
    StartClashes,
    StartHasPassed,
    StartIsSkipped,
    StartReading,
    StartTooFar,
    WeeklyNeedsPlace,
    WrongWeekday,
)
from bot.model.pace import DAY, MINUTE
from bot.model.refusal import Refused
from bot.model.weekly import Weekly

MOST_DAYS_AHEAD = 60
# Whoever types `8pm` at five past may well mean today's, so it is not taken for tomorrow's unasked.
_JUST_PASSED = 15 * MINUTE
# A date with no year that is further back than this is next year's.
_LATELY = timedelta(days=30)
_WEEK = timedelta(weeks=1)
_STAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")


def read_start(typed: str, now: float) -> float:
    """A Unix time, or 0 for `now`."""
    text = tidied(typed)
    if text in ("now", "right now"):
        return 0
    if stamp := _STAMP.fullmatch(text):
        when = float(stamp[1])
    elif (seconds := span_in(text)) is not None:
        when = now + seconds
    else:
        when = _only_reading(stated_in(typed), now)
    if when <= now:
        raise Refused(StartHasPassed(round(when)))
    if not _can_start(when, now):
        raise Refused(StartTooFar(round(when), MOST_DAYS_AHEAD))
    return when


def read_weekly(typed: str, now: float) -> Weekly | None:
    """None unless it says that it comes round every week."""
    once = without_weekly(typed)
    if once == typed:
        return None
    stated = stated_in(once)
    try:
        when = read_start(once, now)
    except Refused as refused:
        if not isinstance(refused.refusal, AmbiguousStart):
            raise
        choices = (each._replace(written=f"weekly {each.written}") for each in refused.refusal.readings)
        raise Refused(AmbiguousStart(tuple(choices))) from None
    zone = _weekly_zone(stated, when, now)
    local = datetime.fromtimestamp(when, zone.clock)
    key = zone.clock.key if isinstance(zone.clock, ZoneInfo) else _ahead(zone, when)
    return Weekly(local.replace(tzinfo=None), zone.name, key)


def _weekly_zone(stated: StatedTime, when: float, now: float) -> Zone:
    """Zones that agree on one day may not all year. A place is meant, wherever one is named."""
    first = stated.zones[0]
    zones = [zone for named in stated.zones for zone in named.readings]
    meant = next(zone for zone in first.readings if _could_mean(stated, zone, when, now))
    zones = [zone for zone in zones if _ahead(zone, when) == _ahead(meant, when)]
    places = [zone for zone in zones if isinstance(zone.clock, ZoneInfo)]
    years = {tuple(_ahead(zone, when + week * 7 * DAY) for week in range(53)) for zone in places}
    # In winter, people in Britain write GMT and mean their own clocks.
    if len(years) > 1 or (not places and first.typed.lower() == "gmt"):
        raise Refused(WeeklyNeedsPlace(first.typed))
    return (places or zones)[0]


def _could_mean(stated: StatedTime, zone: Zone, when: float, now: float) -> bool:
    alone = replace(stated, zones=[stated.zones[0]._replace(readings=[zone])])
    with suppress(Refused):
        return round(when) in _readings(alone, now)
    return False


def _ahead(zone: Zone, when: float) -> int:
    """Of UTC, in seconds."""
    return round((datetime.fromtimestamp(when, zone.clock).utcoffset() or timedelta()).total_seconds())


def _can_start(when: float, now: float) -> bool:
    return now < when <= now + MOST_DAYS_AHEAD * DAY


def _only_reading(stated: StatedTime, now: float) -> float:
    """Nobody means a time that is long past, but they may mean one that is too far ahead."""
    readings = _readings(stated, now)
    meant = sorted(when for when in readings if when > now - _JUST_PASSED)
    if not meant:
        return max(readings)
    if len(meant) == 1 or not any(_can_start(when, now) for when in meant):
        return meant[0]
    choices = (StartReading(when, readings[when], _can_start(when, now)) for when in meant)
    raise Refused(AmbiguousStart(tuple(choices)))


def _readings(stated: StatedTime, now: float) -> dict[int, str]:
    """Each moment that could be meant, with a way to type it that means no other."""
    first, *others = stated.zones
    readings: dict[int, str] = {}
    refusals = []
    for zone in first.readings:
        try:
            clocks = list(_on_the_clock(stated, datetime.fromtimestamp(now, zone.clock).replace(tzinfo=None)))
        except Refused as refused:
            # The day may clash only in this reading of the zone, where today is another date.
            refusals.append(refused)
            continue
        for clock in clocks:
            for moment, named in _moments(clock, zone, now):
                if all(any(_keeps(each, moment) for each in other.readings) for other in others):
                    readings.setdefault(round(moment.timestamp()), _written(clock, named))
    if readings:
        return readings
    if refusals:
        raise refusals[0]
    raise Refused(StartClashes(first.typed, " ".join(other.typed for other in others)))


def _keeps(zone: Zone, moment: datetime) -> bool:
    return moment.astimezone(zone.clock).utcoffset() == moment.utcoffset()


def _moments(clock: datetime, zone: Zone, now: float) -> list[tuple[datetime, Zone]]:
    """When the zone's clocks show this time. As they change, that can be twice, or never."""
    early, late = (clock.replace(tzinfo=zone.clock, fold=fold) for fold in (0, 1))
    if early.timestamp() > max(late.timestamp(), now):
        raise Refused(StartIsSkipped(_written(clock, zone)))
    if early.timestamp() < late.timestamp():
        return [(each, fixed_zone(each.utcoffset() or timedelta())) for each in (early, late)]
    return [(early, zone)]


def _written(clock: datetime, zone: Zone) -> str:
    half = "am" if clock.hour < 12 else "pm"
    if clock.hour == 0:
        at = f"{clock:%H:%M}"
    elif clock.minute:
        at = f"{clock.hour % 12 or 12}:{clock:%M}{half}"
    else:
        at = f"{clock.hour % 12 or 12}{half}"
    return f"{clock.day} {MONTHS[clock.month - 1][:3]} {at} {zone.name}"


def _on_the_clock(stated: StatedTime, now: datetime) -> Iterator[datetime]:
    """What the zone's clocks would show. `now` is by those clocks too."""
    times, today = _times_of_day(stated), now.date()
    match stated.days:
        case []:
            for seconds in times:
                yield from _next_round(_at(today, seconds % DAY) - timedelta(days=1), timedelta(days=1), now)
        case [NamedWeekday(number=number, which="")]:
            day = _coming(number, today)
            for seconds in times:
                yield from _next_round(_at(day, seconds), _WEEK, now)
        case days:
            yield from (_at(day, seconds) for day in _agreed_days(days, today) for seconds in times)
    for seconds in times:
        # In the small hours, `tonight` or `Friday night` may be the night that is still going on.
        last_night = _at(today - timedelta(days=1), seconds)
        if last_night > now and stated.parts_of_day and _may_be_last_night(stated, today):
            yield last_night


def _may_be_last_night(stated: StatedTime, today: date) -> bool:
    match stated.days:
        case [DaysAhead(days=0)]:
            return True
        case [NamedWeekday(number=number, which="" | "this")]:
            return (number + 1) % 7 == today.weekday()
    return False


def _at(day: date, seconds: int) -> datetime:
    return datetime.combine(day, time()) + timedelta(seconds=seconds)


def _next_round(clock: datetime, period: timedelta, now: datetime) -> Iterator[datetime]:
    """Each time that it comes round, up to the first that is still ahead."""
    while clock <= now:
        yield clock
        clock += period
    yield clock


def _times_of_day(stated: StatedTime) -> list[int]:
    times = list(stated.time.readings)
    for part in stated.parts_of_day:
        times = [each for at in times for each in (at, at + DAY) if part.first <= each <= part.last]
        if not times:
            raise Refused(StartClashes(part.typed, stated.time.typed))
    return sorted(set(times))


def _agreed_days(stated: list[StatedDay], today: date) -> list[date]:
    first, *others = stated
    days = _days(first, today)
    for other in others:
        if isinstance(other, NamedWeekday) and all(day.weekday() != other.number for day in days):
            day = min(days)
            written = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
            raise Refused(WrongWeekday(written, WEEKDAYS[day.weekday()], WEEKDAYS[other.number]))
        if isinstance(other, NamedWeekday) and not other.which:
            days = [day for day in days if day.weekday() == other.number]
        else:
            days = [day for day in days if day in _days(other, today)]
        if not days:
            raise Refused(StartClashes(other.typed, first.typed))
    return days


def _days(stated: StatedDay, today: date) -> list[date]:
    if isinstance(stated, DaysAhead):
        return [today + timedelta(days=stated.days)]
    if isinstance(stated, WrittenDate):
        days = [day for month, number in stated.readings if (day := _date(stated.year, month, number, today))]
        if not days:
            raise Refused(NoSuchStart(stated.typed))
        return days
    # Some people's weeks start on Monday, and some on Sunday.
    this_week = [_coming(stated.number, _coming(start, today - timedelta(days=6))) for start in (0, 6)]
    next_week = [day + _WEEK for day in this_week]
    match stated.which:
        case "this week":
            return this_week
        case "next week":
            return next_week
        case "next":
            return [_coming(stated.number, today + timedelta(days=1)), *next_week]
    return [_coming(stated.number, today)]


def _coming(weekday: int, since: date) -> date:
    return since + timedelta(days=(weekday - since.weekday()) % 7)


def _date(year: int | None, month: int | None, day: int, today: date) -> date | None:
    """With whatever was left out filled in. None if the calendar has no such day."""
    # Far years are left out, since they overflow the arithmetic of dates.
    if year is not None and not 1971 <= year <= 2999:
        return None
    with suppress(ValueError):
        if month is None:
            first = today.replace(day=1)
            if day < today.day:
                first = (first + timedelta(days=31)).replace(day=1)
            return first.replace(day=day)
        if year is None:
            since = today - _LATELY
            year = since.year if (month, day) >= (since.month, since.day) else since.year + 1
        return date(year, month, day)
    return None
