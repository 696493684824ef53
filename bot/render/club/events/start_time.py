"""Why a time to start at is not taken."""

from bot.model.start_time import StartHasPassed, StartNeedsZone, StartTooFar, UnknownZone, UnreadableStart
from bot.render.refusal import word
from bot.render.words import as_text

_ZONES = "like `8pm ET`, `20:00 London` or `8pm UTC+1`"

word(
    UnreadableStart,
    lambda it: (
        f"I can't read “{as_text(it.typed)}” as a time. "
        "Try `in 2 hours`, `8pm ET`, `Friday 19:30 London` or `March 6 7pm UTC`."
    ),
)
word(
    StartNeedsZone,
    lambda it: f"Discord doesn't tell me your time zone, so add it to “{as_text(it.typed)}”, {_ZONES}.",
)
word(
    UnknownZone, lambda it: f"I don't know “{as_text(it.typed)}” as a day or a time zone. Write it {_ZONES}."
)
word(StartHasPassed, lambda it: f"That start has passed: I read it as <t:{it.at}:F>.")
word(StartTooFar, lambda it: f"A start can be at most {it.days} days ahead.")
