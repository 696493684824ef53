"""Cribbage solitaire: six deals from one pack, with no pegging."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from engine.cards import JACK, Card, Cards, parse_cards, without, write_cards
from engine.errors import IllegalMove
from engine.scoring import Count, count_hand

DEALS = 6
# Each deal uses up this many: its starter goes on to be the first card of the next hand.
_STRIDE = 8


class Counted(NamedTuple):
    """One deal, once it is thrown."""

    hand: Cards
    crib: Cards
    starter: Card

    @property
    def heels(self) -> int:
        return 2 if self.starter.rank == JACK else 0

    @property
    def hand_count(self) -> Count:
        return count_hand(self.hand, self.starter)

    @property
    def crib_count(self) -> Count:
        return count_hand(self.crib, self.starter, crib=True)

    @property
    def total(self) -> int:
        return self.heels + self.hand_count.total + self.crib_count.total


@dataclass(frozen=True, slots=True)
class Solitaire:
    """Only the properties may be shown to the player: `pack` holds the cards still to come."""

    NAME: ClassVar[str] = "solitaire"
    TARGET: ClassVar[int] = 81

    pack: Cards = field(repr=False)
    # Each is the two cards thrown, as written.
    moves: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.moves) == DEALS

    @property
    def hand(self) -> Cards:
        """The six to throw from, or the last four, which are counted with no starter."""
        start = _STRIDE * len(self.moves)
        return tuple(sorted(self.pack[start : start + 6]))

    @property
    def deals(self) -> list[Counted]:
        counted = []
        for number, move in enumerate(self.moves):
            cards, thrown = self.pack[_STRIDE * number :], parse_cards(move)
            hand, crib = without(cards[:6], thrown), thrown + cards[6:_STRIDE]
            counted.append(Counted(tuple(sorted(hand)), tuple(sorted(crib)), cards[_STRIDE]))
        return counted

    @property
    def score(self) -> int:
        last = count_hand(self.hand, None).total if self.over else 0
        return last + sum(deal.total for deal in self.deals)

    def after(self, move: str) -> Self:
        thrown = parse_cards(move)
        if self.over:
            raise IllegalMove("the game is already over")
        if len(thrown) != 2 or without(thrown, self.hand):
            raise IllegalMove("throw two cards from your hand")
        return replace(self, moves=(*self.moves, write_cards(thrown)))
