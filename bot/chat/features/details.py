"""Reading the detail that a button carries."""

from bot.errors import Refusal
from bot.render.taps import Tap
from engine.cards import Cards, parse_cards
from engine.errors import BadCards


def cards_in(tap: Tap) -> Cards:
    try:
        return parse_cards(tap.detail)
    except BadCards:
        return ()


def cards_named(tap: Tap) -> Cards:
    """At least one."""
    if not (cards := cards_in(tap)):
        raise Refusal("That button names no card, so nothing has changed.")
    return cards


def number_named(tap: Tap) -> int:
    if not tap.detail.isdecimal():
        raise Refusal("That button names no number, so nothing has changed.")
    return int(tap.detail)
