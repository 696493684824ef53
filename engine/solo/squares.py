"""Cribbage Squares: sixteen cards go into a grid, and its rows and columns are eight hands."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from engine.cards import JACK, Card, Cards
from engine.errors import IllegalMove
from engine.scoring import count_hand, count_ranks

SIDE = 4
# A column's letter and a row's number, in reading order.
SQUARES = tuple(f"{column}{row}" for row in "1234" for column in "abcd")


@dataclass(frozen=True, slots=True)
class Squares:
    """Only the properties may be shown to the player: `pack` holds the cards still to come."""

    NAME: ClassVar[str] = "squares"
    TARGET: ClassVar[int] = 61

    pack: Cards = field(repr=False)
    # The square that each card was put on.
    moves: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.moves) == len(SQUARES)

    @property
    def card(self) -> Card:
        """The card to place, or the starter once the grid is full."""
        return self.pack[len(self.moves)]

    @property
    def rows(self) -> list[tuple[Card | None, ...]]:
        placed = dict(zip(self.moves, self.pack, strict=False))
        return [
            tuple(map(placed.get, SQUARES[start : start + SIDE])) for start in range(0, len(SQUARES), SIDE)
        ]

    @property
    def points(self) -> list[int]:
        """The rows', then the columns'. Until the starter is turned, they are the points so far."""
        found = []
        for line in [*self.rows, *zip(*self.rows, strict=True)]:
            hand = [card for card in line if card]
            if len(hand) == SIDE:
                found.append(count_hand(hand, self.card if self.over else None).total)
            else:
                found.append(count_ranks(tuple(sorted(card.rank for card in hand))).total)
        return found

    @property
    def heels(self) -> int:
        return 2 if self.over and self.card.rank == JACK else 0

    @property
    def score(self) -> int:
        return sum(self.points) + self.heels

    def after(self, move: str) -> Self:
        if move not in SQUARES:
            raise IllegalMove("name a square, from a1 to d4")
        if move in self.moves:
            raise IllegalMove("that square is taken")
        return replace(self, moves=(*self.moves, move))
