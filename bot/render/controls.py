"""Rows of buttons to choose with: cards to pick or lay, and totals."""

from collections.abc import Callable
from dataclasses import replace

from bot.buttons.codec import Tap
from bot.render.parts import either, only_spoken
from bot.render.screen import Button, Row, Style, in_rows
from bot.render.words import button_label, card_name, sentence, show_cards
from engine.cards import Card, Cards, without
from engine.scoring import BEST_HAND, NINETEEN
from engine.views import SeatView

# Four rows of four is as much as a phone shows without wrapping.
_KEYS = 16

CardsTap = Callable[[Cards], Tap]


def after_pick(card: Card, picked: Cards, *, chosen: bool, most: int) -> Cards:
    """The picks once this card is `chosen`, or put back. One pick too many replaces the earliest."""
    others = without(picked, (card,))
    return (*others, card)[-most:] if chosen else others[-most:]


def card_button(card: Card, tap: Tap, *, picked: bool = False, enabled: bool = True) -> Button:
    label = either(button_label(card), sentence(card_name(card)))
    if picked:
        return Button(label + either(" ✓", ", picked"), tap, Style.CHOSEN, enabled, card)
    return Button(label, tap, Style.PLAIN, enabled, card)


def choice_button(label: str, tap: Tap, chosen: bool) -> Button:
    if chosen:
        return Button(label + either(" ✓", ", chosen"), tap, Style.CHOSEN)
    return Button(label, tap)


def throw_button(label: str, picked: Cards, tap: Tap, *, ready: bool) -> Button:
    """Read aloud, it says which cards would go."""
    return Button(label + only_spoken(f": {show_cards(picked)}"), tap, Style.GO, enabled=ready)


def pick_rows(hand: Cards, picked: Cards, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    return in_rows([card_button(card, tap(card), picked=card in picked) for card in hand], 3)


def play_rows(view: SeatView, tap: Callable[[Card], Tap]) -> tuple[Row, ...]:
    """The cards that can be laid are the loudest thing on the screen."""
    buttons = (card_button(card, tap(card), enabled=card in view.playable) for card in view.hand)
    return in_rows([replace(each, style=Style.CHOSEN) if each.enabled else each for each in buttons], 4)


def choosing_rows(
    hand: Cards, picked: Cards, label: str, taps: tuple[CardsTap, CardsTap], thrown: int = 2
) -> tuple[Row, ...]:
    """Rows for a throw. Nothing is stored between taps, so each tap holds the picks after it."""
    pick, throw = taps

    def tap(card: Card) -> Tap:
        return pick(after_pick(card, picked, chosen=card not in picked, most=thrown))

    ready = len(picked) == thrown
    confirm = throw_button(label, picked, throw(picked) if ready else pick(picked), ready=ready)
    return (*pick_rows(hand, picked, tap), (confirm,))


def keypad(
    lowest: int, start: int, total: Callable[[int], Tap], page: Callable[[int], Tap]
) -> tuple[Row, ...]:
    """The totals from `start`, and a key for the other page if those from `lowest` need two."""
    # 19 is left out, as players say it to mean 0. Other impossible totals stay, so the keys give no hints.
    totals = [each for each in range(lowest, BEST_HAND + 1) if each != NINETEEN]
    turn = []
    if len(totals) > _KEYS:
        first, second = totals[: _KEYS - 1], totals[_KEYS - 1 :]
        totals, other = (first, second) if start < second[0] else (second, first)
        turn = [Button(f"{other[0]}+" if other is second else "Back", page(other[0]))]
    return in_rows([*(Button(str(each), total(each)) for each in totals), *turn], 4)
