"""A player's settings, and what they are told about their data."""

from bot.buttons import account as taps
from bot.model.pace import Pace
from bot.model.player import HandPlace, Preferences
from bot.render.controls import choice_button
from bot.render.game.terms import describe_pace
from bot.render.screen import Button, File, Screen, Style, lines


def settings_screen(preferences: Preferences) -> Screen:
    words_only = preferences.words_only
    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    # A line for each row of buttons, which show what is chosen.
    text = lines(
        "### Your settings",
        "**Hand**: only you see it, either way",
        "**Alerts**: for a turn while you're away",
        f"**Usual pace**: {describe_pace(preferences.pace)}",
        "**Words only**: for screen readers",
    )
    places = (
        choice_button("Hand by DM", taps.SetHandPlace(HandPlace.DM), by_dm),
        choice_button("Hand in channel", taps.SetHandPlace(HandPlace.CHANNEL), not by_dm),
    )
    switches = (
        choice_button("Alerts on", taps.SetAlerts(True), alerts),
        choice_button("Alerts off", taps.SetAlerts(False), not alerts),
    )
    paces = tuple(choice_button(pace.title(), taps.SetPace(pace), pace is preferences.pace) for pace in Pace)
    words = (
        choice_button("Words only on", taps.SetWordsOnly(True), words_only),
        choice_button("Words only off", taps.SetWordsOnly(False), not words_only),
    )
    return Screen(text, rows=(places, switches, paces, words))


def privacy_screen(keep_days: float) -> Screen:
    text = lines(
        "### What I store about you",
        "- Your Discord id, and your display name as it was in each game",
        "- Your games: the cards, the moves, the result, and where each was played",
        "- What comes of those: records, lifetime scores, ratings, reviews, event results and titles",
        "- Any paper tally or real-board score that you and a rival enter",
        "- Your settings, reminders and practice streaks, and the id of our DM",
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
