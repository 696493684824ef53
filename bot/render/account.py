"""A player's settings, and what they are told about their data."""

from collections.abc import Callable

from bot.buttons import account as taps
from bot.buttons.codec import Tap
from bot.model.counting import CountingRecord
from bot.model.pace import DAY, Pace
from bot.model.player import HandPlace, Preferences
from bot.model.talk import TALK_AFTER_RESULT
from bot.render.controls import choice_button
from bot.render.game.counting import counting_line
from bot.render.game.terms import describe_pace
from bot.render.screen import Button, File, Row, Screen, Style, in_rows, lines, some_rows


def settings_screen(preferences: Preferences) -> Screen:
    words_only, pace = preferences.words_only, preferences.pace
    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    # A line for each setting, whose buttons show what is chosen.
    text = lines(
        "### Your settings",
        "**Hand**: only you see it, either way",
        "**Alerts**: for a turn while you're away",
        f"**Usual pace**: {describe_pace(pace) if pace else 'live if taken up soon, or else relaxed'}",
        "**Words only**: for screen readers",
    )
    places = (
        choice_button("Hand by DM", taps.SetHandPlace(HandPlace.DM), by_dm),
        choice_button("Hand in channel", taps.SetHandPlace(HandPlace.CHANNEL), not by_dm),
    )
    paces = (
        choice_button("Auto", taps.LetPaceFit(), pace is None),
        *(choice_button(each.title(), taps.SetPace(each), each is pace) for each in Pace),
    )
    rows = (
        places,
        _switch("Alerts", taps.SetAlerts, on=alerts),
        # Four would wrap on a phone, and leave one by itself.
        *in_rows(paces, 2),
        (
            *_switch("Words only", taps.SetWordsOnly, on=words_only),
            Button("Counting, taps and talk", taps.TurnSettings(at_the_table=True)),
        ),
    )
    return Screen(text, rows=rows)


def table_settings_screen(preferences: Preferences, record: CountingRecord) -> Screen:
    muted = len(preferences.muted)
    text = lines(
        "### Counting, taps and talk",
        "**Count my own**: claim each hand before I count it. You still peg the true count.",
        "-# The channel still shows every count, so this is best by DM.",
        counting_line(record),
        "**Ask first**: tapping a card only picks it, and *Lay* plays it",
        "**Talk**: what the others say at the table",
    )
    back = Button("Back", taps.TurnSettings(at_the_table=False))
    rows = some_rows(
        (
            choice_button("Count my own", taps.SetCountsOwn(True), preferences.counts_own),
            choice_button("Count for me", taps.SetCountsOwn(False), not preferences.counts_own),
        ),
        _switch("Ask first", taps.SetAsksFirst, on=preferences.asks_first),
        _switch("Talk", taps.SetHearsTalk, on=preferences.hears_talk),
        (back, Button(f"Unmute everyone ({muted})", taps.UnmuteEveryone()) if muted else None),
    )
    return Screen(text, rows=rows)


def _switch(name: str, tap: Callable[[bool], Tap], *, on: bool) -> Row:
    return choice_button(f"{name} on", tap(True), on), choice_button(f"{name} off", tap(False), not on)


def privacy_screen(keep_days: float) -> Screen:
    text = lines(
        "### What I store about you",
        "- Your Discord id, and your display name as it was in each game",
        "- Your games: the cards, the moves, the result, and where each was played",
        "- What comes of those: records, lifetime scores, ratings, reviews, event results and titles",
        "- Any paper tally or real-board score that you and a rival enter",
        "- Your settings, own counts, reminders and practice streaks, and the id of our DM",
        f"- Your last few lines of table talk, until {TALK_AFTER_RESULT // DAY} days after their game",
        "### What I don't",
        "I can't read your messages.",
        "### For how long",
        f"A server's games are deleted {keep_days:g} days after it removes me. "
        "You keep your totals and your lifetime scores.",
    )
    export = Button("Export my data", taps.ExportData())
    return Screen(text, rows=((export, Button("Delete my data", taps.DeleteData())),))


def export_screen(name: str, content: bytes) -> Screen:
    text = "Here is your data. A game's cards are added once it is over and open."
    return Screen(text, file=File(name, content))


CONFIRM_DELETION = Screen(
    lines(
        "**Delete your data for good?**",
        "Your open games are resigned, and your challenges closed. "
        "Your id and name are removed from everything that I store, and your "
        "records, ratings and settings go. Opponents keep their results, against “Deleted player”.",
        "-# Messages already in Discord stay, and so do the host's backups, for a time. "
        "I keep a scrambled mark in place of your id, so that restoring a backup deletes you again. "
        "You get no second try at today's daily.",
    ),
    rows=(
        (Button("Keep it", taps.KeepData()), Button("Delete it all", taps.ConfirmDeleteData(), Style.DANGER)),
    ),
)
