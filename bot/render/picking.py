"""Choosing cards for the crib: a tap for each, and one more to throw them."""

from collections.abc import Callable

from bot.render.screen import Button, Row, Style, in_rows
from bot.render.taps import Tap
from bot.render.words import Faces, button_label
from engine.cards import Card, Cards, without

# Makes the tap that picks a card (True) or puts it back (False), from the cards as written.
PickTap = Callable[[bool, str], Tap]


def run_together(cards: Cards) -> str:
    return "".join(map(str, cards))


def after_pick(card: Card, picked: Cards, *, chosen: bool, most: int) -> Cards:
    """One pick too many takes the place of the earliest."""
    return (without(picked, (card,)) + (card,) * chosen)[-most:]


def pick_rows(hand: Cards, picked: Cards, faces: Faces, tap: PickTap) -> tuple[Row, ...]:
    def button(card: Card) -> Button:
        # It also names the cards already picked, which a restart would otherwise forget.
        cards, label = run_together((card, *without(picked, (card,)))), button_label(card)
        if card in picked:
            return Button(f"{label} ✓", tap(False, cards), Style.CHOSEN, emoji=faces.get(card))
        return Button(label, tap(True, cards), emoji=faces.get(card))

    return in_rows([button(card) for card in hand], 3)
