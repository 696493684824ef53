"""A player's settings."""

from bot.buttons.account import SetAlerts, SetHandPlace
from bot.buttons.codec import Tap
from bot.model.player import HandPlace, Preferences
from bot.render.screen import Button, Screen, Style, lines


def settings_screen(preferences: Preferences) -> Screen:
    def choice(label: str, tap: Tap, chosen: bool) -> Button:
        style = Style.CHOSEN if chosen else Style.PLAIN
        return Button(f"{label} ✓" if chosen else label, tap, style)

    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    where = "by DM" if by_dm else "in the channel, where only you see it"
    text = lines(
        f"Your hand comes **{where}**.",
        f"Turn alerts are **{'on' if alerts else 'off'}**.",
        "-# An alert comes when your turn finds you away for a minute or more. "
        "The warning before your time runs out is always sent.",
    )
    places = (
        choice("Hand by DM", SetHandPlace(HandPlace.DM), by_dm),
        choice("Hand in channel", SetHandPlace(HandPlace.CHANNEL), not by_dm),
    )
    switches = (
        choice("Alerts on", SetAlerts(True), alerts),
        choice("Alerts off", SetAlerts(False), not alerts),
    )
    return Screen(text, rows=(places, switches))
