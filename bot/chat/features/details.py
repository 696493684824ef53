"""Reading the detail that a button carries."""

from bot.model.refusal import Refused, RequestRefusal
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
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    return cards


def number_named(tap: Tap) -> int:
    if not tap.detail.isdecimal():
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    return int(tap.detail)
