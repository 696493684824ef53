"""A hand as buttons: to pick from for the crib, and to lay in the play."""

from collections.abc import Callable

from bot.buttons.codec import Tap
from bot.render.screen import Button, Row, Style, in_rows
from bot.render.words import Faces, button_label
from engine.cards import Card, Cards, without
from engine.views import SeatView

CardsTap = Callable[[Cards], Tap]


def after_pick(card: Card, picked: Cards, *, chosen: bool, most: int) -> Cards:
    """One pick too many takes the place of the earliest."""
    return (without(picked, (card,)) + (card,) * chosen)[-most:]


def pick_rows(hand: Cards, picked: Cards, faces: Faces, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    def button(card: Card) -> Button:
        if card in picked:
            return Button(f"{button_label(card)} ✓", tap(card), Style.CHOSEN, emoji=faces.get(card))
        return Button(button_label(card), tap(card), emoji=faces.get(card))

    return in_rows([button(card) for card in hand], 3)


def play_rows(view: SeatView, faces: Faces, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    cards = [
        Button(button_label(card), tap(card), enabled=card in view.playable, emoji=faces.get(card))
        for card in view.hand
    ]
    return in_rows(cards, 4)


def choosing_rows(
    hand: Cards, picked: Cards, faces: Faces, label: str, taps: tuple[CardsTap, CardsTap]
) -> tuple[Row, ...]:
    """For two cards, where nothing is remembered between taps: each button names the picks that it leaves."""
    pick, throw = taps

    def tap(card: Card) -> Tap:
        return pick(after_pick(card, picked, chosen=card not in picked, most=2))

    ready = len(picked) == 2
    confirm = Button(label, (throw if ready else pick)(picked), Style.GO, enabled=ready)
    return (*pick_rows(hand, picked, faces, tap), (confirm,))
