"""Rows of buttons to choose with: cards to pick or lay, and totals."""

from collections.abc import Callable

from bot.buttons.codec import Tap
from bot.render.screen import Button, Row, Style, in_rows
from bot.render.words import IN_WORDS, Faces, button_label, card_name, sentence, show_cards
from engine.cards import Card, Cards, without
from engine.scoring import BEST_HAND, NINETEEN
from engine.views import SeatView

# Four rows of four is as much as a phone shows without wrapping.
_KEYS = 16

CardsTap = Callable[[Cards], Tap]


def after_pick(card: Card, picked: Cards, *, chosen: bool, most: int) -> Cards:
    """One pick too many takes the place of the earliest."""
    return (without(picked, (card,)) + (card,) * chosen)[-most:]


def card_button(card: Card, tap: Tap, faces: Faces, *, picked: bool = False, enabled: bool = True) -> Button:
    style = Style.CHOSEN if picked else Style.PLAIN
    if faces is IN_WORDS:
        return Button(sentence(card_name(card)) + ", picked" * picked, tap, style, enabled)
    return Button(button_label(card) + " ✓" * picked, tap, style, enabled, faces.get(card))


def throw_label(label: str, picked: Cards, faces: Faces) -> str:
    """Read aloud, the button says which cards would go."""
    return f"{label}: {show_cards(picked, faces)}" if faces is IN_WORDS else label


def pick_rows(hand: Cards, picked: Cards, faces: Faces, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    cards = [card_button(card, tap(card), faces, picked=card in picked) for card in hand]
    return in_rows(cards, 2 if faces is IN_WORDS else 3)


def play_rows(view: SeatView, faces: Faces, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    cards = [card_button(card, tap(card), faces, enabled=card in view.playable) for card in view.hand]
    return in_rows(cards, 2 if faces is IN_WORDS else 4)


def choosing_rows(
    hand: Cards, picked: Cards, faces: Faces, label: str, taps: tuple[CardsTap, CardsTap]
) -> tuple[Row, ...]:
    """For two cards, where nothing is remembered between taps: each button names the picks that it leaves."""
    pick, throw = taps

    def tap(card: Card) -> Tap:
        return pick(after_pick(card, picked, chosen=card not in picked, most=2))

    ready = len(picked) == 2
    confirm = Button(
        throw_label(label, picked, faces), (throw if ready else pick)(picked), Style.GO, enabled=ready
    )
    return (*pick_rows(hand, picked, faces, tap), (confirm,))


def keypad(
    lowest: int, start: int, total: Callable[[int], Tap], page: Callable[[int], Tap]
) -> tuple[Row, ...]:
    """The totals from `start`, and a key for the other page if those from `lowest` need two."""
    # 19 would only mean 0. Other totals that no hand makes stay, so that the keys give no hints.
    totals = [each for each in range(lowest, BEST_HAND + 1) if each != NINETEEN]
    turn = []
    if len(totals) > _KEYS:
        first, second = totals[: _KEYS - 1], totals[_KEYS - 1 :]
        totals, other = (first, second) if start < second[0] else (second, first)
        turn = [Button(f"{other[0]}+" if other is second else "Back", page(other[0]))]
    return in_rows([*(Button(str(each), total(each)) for each in totals), *turn], 4)
