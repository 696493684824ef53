"""A player's settings, and what they are told about their data."""

from bot.buttons.account import (
    ConfirmDeleteData,
    DeleteData,
    ExportData,
    KeepData,
    SetAlerts,
    SetHandPlace,
    SetPace,
    SetWordsOnly,
)
from bot.buttons.codec import Tap
from bot.model.pace import Pace
from bot.model.player import HandPlace, Preferences
from bot.render.game.terms import describe_pace
from bot.render.parts import either
from bot.render.screen import BinaryFile, Button, Screen, Style, lines


def settings_screen(preferences: Preferences) -> Screen:
    words_only = preferences.words_only
    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    where = "by DM" if by_dm else "in the channel, where only you see it"
    text = lines(
        f"Your hand comes **{where}**.",
        f"Turn alerts are **{'on' if alerts else 'off'}**.",
        "-# An alert comes when your turn finds you away for a minute or more. "
        "The warning before your time runs out is always sent.",
        f"Your usual pace is **{preferences.pace}**: {describe_pace(preferences.pace)}.",
        "-# It is for the games that you start. "
        "Outside live, you can queue your next card, and your last plays itself.",
        f"Words only is **{'on' if words_only else 'off'}**.",
        "-# It is for screen readers: your cards and the game come as sentences, in a new message each turn.",
    )
    places = (
        _choice("Hand by DM", SetHandPlace(HandPlace.DM), by_dm),
        _choice("Hand in channel", SetHandPlace(HandPlace.CHANNEL), not by_dm),
    )
    switches = (
        _choice("Alerts on", SetAlerts(True), alerts),
        _choice("Alerts off", SetAlerts(False), not alerts),
    )
    paces = tuple(_choice(pace.title(), SetPace(pace), pace is preferences.pace) for pace in Pace)
    words = (
        _choice("Words only on", SetWordsOnly(True), words_only),
        _choice("Words only off", SetWordsOnly(False), not words_only),
    )
    return Screen(text, rows=(places, switches, paces, words))


def _choice(label: str, tap: Tap, chosen: bool) -> Button:
    if chosen:
        return Button(label + either(" ✓", ", chosen"), tap, Style.CHOSEN)
    return Button(label, tap)


def privacy_screen(keep_days: float) -> Screen:
    box = lines(
        "### What I store about you",
        "- Your Discord id, and your display name as it was in each game",
        "- Your games: the cards, the moves, the result, and where each was played",
        "- What comes of those: records, lifetime scores, ratings, reviews, event results and titles",
        "- Your settings, your practice streaks, and the id of our DM",
        "### What I don't",
        f"I can't read your messages. A server's games are deleted {keep_days:g} days after it removes me.",
        "You keep your totals and your lifetime scores.",
    )
    export = Button("Export my data", ExportData(), Style.CHOSEN)
    return Screen(box=box, rows=((export, Button("Delete my data", DeleteData(), Style.DANGER)),))


def export_screen(name: str, content: bytes) -> Screen:
    text = "Here is your data. A game's cards are added once it is over and open."
    return Screen(text, file=BinaryFile(name, content))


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
    rows=((Button("Keep it", KeepData()), Button("Delete it all", ConfirmDeleteData(), Style.DANGER)),),
)
