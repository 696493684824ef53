"""A page of totals to choose from, for counting a hand."""

from collections.abc import Callable

from bot.buttons.codec import Tap
from bot.render.screen import Button, Row, in_rows
from engine.scoring import BEST_HAND, NINETEEN

# Four rows of four is as much as a phone shows without wrapping.
_KEYS = 16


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
