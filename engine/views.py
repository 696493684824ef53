"""What can be seen of a game. No class here has a field for a card that its viewer cannot see."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from engine.cards import PACK, Card, Cards
from engine.events import Cut, OpenEvent, Played, Shown
from engine.pegging import count_of, playable
from engine.result import Result
from engine.rules import Rules

_E = TypeVar("_E", bound=OpenEvent)


class Phase(Enum):
    """What the game is waiting for."""

    DEAL = auto()
    THROW = auto()
    STARTER = auto()
    PLAY = auto()
    CLAIM = auto()
    CALL = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Deal:
    """One deal, as an onlooker knows it."""

    number: int
    dealer: int
    # As they stand now, or stood when the deal ended.
    scores: tuple[int, ...]
    starter: Card | None = None
    log: tuple[OpenEvent, ...] = ()
    # The cards laid, and the seats that have said go, since the count was last 0.
    pile: Cards = ()
    said_go: tuple[int, ...] = ()

    @property
    def count(self) -> int:
        return count_of(self.pile)

    def every(self, kind: type[_E]) -> list[_E]:
        return [event for event in self.log if isinstance(event, kind)]


@dataclass(frozen=True, slots=True)
class TableView:
    """What anyone may know. `scores` and `back_pegs` go by side; `waiting` and `holding` by seat."""

    rules: Rules
    cuts: tuple[Cut, ...]
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    deals: tuple[Deal, ...]
    phase: Phase
    waiting: tuple[int, ...]
    holding: tuple[int, ...]
    result: Result | None

    @property
    def deal(self) -> Deal:
        return self.deals[-1]


@dataclass(frozen=True, slots=True)
class SeatView:
    """The table, and one seat's own cards. `prompt` counts the moves that the seat has made."""

    table: TableView
    seat: int
    prompt: int
    hand: Cards
    thrown: Cards

    @property
    def side(self) -> int:
        return self.table.rules.side_of(self.seat)

    @property
    def to_move(self) -> bool:
        return self.seat in self.table.waiting

    @property
    def own_crib(self) -> bool:
        return self.table.rules.side_of(self.table.deal.dealer) == self.side

    @property
    def playable(self) -> Cards:
        if self.table.phase is not Phase.PLAY or not self.to_move:
            return ()
        return playable(self.hand, self.table.deal.pile)

    @property
    def unseen(self) -> Cards:
        deal = self.table.deal
        seen = {*self.hand, *self.thrown, deal.starter}
        seen.update(played.card for played in deal.every(Played))
        seen.update(card for shown in deal.every(Shown) for card in shown.cards)
        return tuple(card for card in PACK if card not in seen)
