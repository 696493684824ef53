"""Why a time to start at is not taken."""

from bot.model import start_time as refusals
from bot.render.refusal import word
from bot.render.screen import lines
from bot.render.words import as_text, shortened

_EXAMPLES = "`in 2 hours`, `8pm ET`, `Friday 19:30 London` or `March 6 7pm UTC`"
_LONGEST_QUOTE = 100


def _quoted(typed: str) -> str:
    return f"“{as_text(shortened(typed, _LONGEST_QUOTE))}”"


def _choice(reading: refusals.StartReading) -> str:
    if reading.can_start:
        return f"- `{reading.written}` is <t:{reading.at}:F>"
    return f"- {reading.written} is <t:{reading.at}:R>, so it can't be the start"


word(
    refusals.AmbiguousStart,
    lambda it: lines(
        "That start can be read in more than one way. By your own clock:",
        *map(_choice, it.readings),
        "Give the command again, with the one that you mean as `start`.",
    ),
)
word(
    refusals.UnreadableStart,
    lambda it: f"I can't read {_quoted(it.typed)} as a day, a time or a time zone. Try {_EXAMPLES}.",
)
word(refusals.NoSuchStart, lambda it: f"I can't find {_quoted(it.typed)} on the calendar or the clock.")
word(
    refusals.StartRepeats,
    lambda it: (
        f"I can't use {_quoted(it.word)}, since an event starts only once. Give one day and time, like "
        "`Tuesday 7pm ET`. A league has a new round every week, unless you set `days`."
    ),
)
word(
    refusals.SeveralStarts,
    lambda it: f"I can't pick one time out of {_quoted(it.typed)}. Give only the start, like `7:30pm ET`.",
)
word(
    refusals.StartInMonths,
    lambda it: (
        f"I can't tell which day {_quoted(it.typed)} means. "
        "Give days or a date, like `in 30 days` or `March 6 7pm UTC`."
    ),
)
word(
    refusals.StartNeedsTime,
    lambda it: f"I need a clear time of day in {_quoted(it.typed)}, like `8pm ET` or `19:10 London`.",
)
word(
    refusals.StartNeedsZone,
    lambda it: (
        f"Discord doesn't tell me your time zone, so add it to {_quoted(it.typed)}, "
        "like `8pm ET`, `20:00 London` or `8pm UTC+1`."
    ),
)
word(
    refusals.StartClashes,
    lambda it: f"{_quoted(it.one)} and {_quoted(it.other)} don't agree. Change one, or leave it out.",
)
word(
    refusals.WrongWeekday,
    lambda it: f"{it.date} is a {it.actual}, not a {it.stated}. Change one, or leave the weekday out.",
)
word(
    refusals.StartIsSkipped,
    lambda it: f"There is no {it.written}: the clocks there go forward past it. Choose another time.",
)
word(refusals.StartHasPassed, lambda it: f"That start has passed: I read it as <t:{it.at}:F>.")
word(
    refusals.StartTooFar,
    lambda it: f"A start can be at most {it.days} days ahead, and I read that as <t:{it.at}:F>.",
)
