"""The grid of squares, by row and column."""

from collections.abc import Iterator, Sequence

from bot.render.words import card_name, counted, show_cards
from engine.cards import Card
from engine.solo.squares import SIDE
from engine.solo.views import SquaresView


def square_name(at: int) -> str:
    """`at` counts in reading order."""
    row, column = divmod(at, SIDE)
    return f"Row {row + 1}, column {column + 1}"


def grid(view: SquaresView) -> Iterator[str]:
    """The columns are told as well as the rows, since a listener cannot look down them."""
    if view.over:
        heels = " You scored 2 for his heels." if view.heels else ""
        yield f"The starter is {show_cards([view.card])}.{heels}"
    hands = [*view.rows, *zip(*view.rows, strict=True)]
    for at, (hand, points) in enumerate(zip(hands, view.points, strict=True)):
        yield f"{'Row' if at < SIDE else 'Column'} {at % SIDE + 1}{_holding(hand, points)}."


def _holding(hand: Sequence[Card | None], points: int) -> str:
    if not any(hand):
        return " is empty"
    return f", {counted(points, 'point')}: {', '.join(card_name(card) if card else 'empty' for card in hand)}"
