"""A game as a value: its record, its state, and the shuffle that deals it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from engine.actions import Action, TurnStarter
from engine.events import Event, Started
from engine.referee import begin, decide
from engine.result import Result
from engine.rules import Rules
from engine.shuffle import cut_for_deal, deal_pack
from engine.state import State, evolve
from engine.views import Phase, SeatView, TableView


@dataclass(frozen=True, slots=True)
class Game:
    # None of these may reach a log: each holds hidden cards.
    state: State = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    secret: bytes | None = field(repr=False)

    @classmethod
    def start(cls, rules: Rules, secret: bytes, dealer: int | None = None) -> Self:
        """Deal the first hands. With no dealer named, the players cut for it."""
        started = Started(*cut_for_deal(secret, rules)) if dealer is None else Started(dealer)
        return cls.restore(rules, begin(rules, started), secret)._run_pack()

    @classmethod
    def restore(cls, rules: Rules, events: Iterable[Event], secret: bytes | None = None) -> Self:
        """Take up a record as it stands. Without a secret, the caller deals and turns starters."""
        return cls(State.before_start(rules), (), secret)._with(tuple(events))

    def after(self, seat: int, action: Action) -> Self:
        """The game after this move, and after any starter or new deal that it brings on."""
        return self._with(decide(self.state, seat, action))._run_pack()

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def result(self) -> Result | None:
        return self.state.result

    def table_view(self) -> TableView:
        return self.state.table_view()

    def seat_view(self, seat: int) -> SeatView:
        return self.state.seat_view(seat)

    def _with(self, events: tuple[Event, ...]) -> Self:
        return replace(self, state=reduce(evolve, events, self.state), events=self.events + events)

    def _run_pack(self) -> Self:
        """Deal, or turn the starter, if the game is waiting for that and has a shuffle to do it with."""
        state = self.state
        if self.secret is None or state.phase not in (Phase.DEAL, Phase.STARTER):
            return self
        if state.phase is Phase.DEAL:
            cards, _ = deal_pack(self.secret, self.rules, len(state.deals) + 1, state.dealer)
            return self.after(state.dealer, cards)
        _, starter = deal_pack(self.secret, self.rules, len(state.deals), state.dealer)
        return self.after(state.dealer, TurnStarter(starter))
