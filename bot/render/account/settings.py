"""A player's settings."""

from bot.model.player import HandPlace, Preferences
from bot.render.screen import Button, Screen, Style, lines
from bot.render.taps import Tap, Verb


def settings_screen(preferences: Preferences) -> Screen:
    def choice(label: str, detail: str, chosen: bool) -> Button:
        style = Style.CHOSEN if chosen else Style.PLAIN
        return Button(f"{label} ✓" if chosen else label, Tap(Verb.SETTING, detail=detail), style)

    by_dm, alerts = preferences.hand_place is HandPlace.DM, preferences.alerts
    where = "by DM" if by_dm else "in the channel, where only you see it"
    text = lines(
        f"Your hand comes **{where}**.",
        f"Turn alerts are **{'on' if alerts else 'off'}**.",
        "-# An alert comes when your turn finds you away for a minute or more. "
        "The warning before your time runs out is always sent.",
    )
    places = (choice("Hand by DM", "dm", by_dm), choice("Hand in channel", "channel", not by_dm))
    switches = (choice("Alerts on", "alerts-on", alerts), choice("Alerts off", "alerts-off", not alerts))
    return Screen(text, rows=(places, switches))
