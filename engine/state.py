"""The whole truth of a game, and the book-keeping that follows each event. The rules are the referee's."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from engine import events as ev
from engine.cards import Cards, without
from engine.pegging import playable
from engine.result import Result, judge
from engine.rules import Rules
from engine.views import Deal, Phase, SeatView, TableView

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    started: ev.Started
    dealer: int
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    prompts: tuple[int, ...]
    phase: Phase = Phase.DEAL
    deals: tuple[Deal, ...] = ()
    result: Result | None = None
    # The secrets of this deal, by seat: the cards still held, the hand for the show, and the throw.
    hands: tuple[Cards, ...] = ()
    kept: tuple[Cards, ...] = ()
    thrown: tuple[Cards, ...] = ()
    crib: Cards = ()

    @classmethod
    def before_start(cls, rules: Rules) -> Self:
        zeros = (0,) * rules.sides
        return cls(rules, ev.Started(0), 0, zeros, zeros, (0,) * rules.seats)

    @property
    def deal(self) -> Deal:
        return self.deals[-1]

    def can_play(self, seat: int) -> bool:
        return bool(playable(self.hands[seat], self.deal.pile))

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move."""
        match self.phase:
            case Phase.DEAL | Phase.STARTER:
                return (self.dealer,)
            case Phase.THROW:
                return tuple(seat for seat, cards in enumerate(self.thrown) if not cards)
            case Phase.PLAY:
                played = self.deal.every(ev.Played)
                last = played[-1].seat if played else self.dealer
                return tuple(filter(self.can_play, self.rules.around_from(last)))[:1]
            case Phase.CLAIM:
                return (self.deal.every(ev.Shown)[-1].seat,)
            case Phase.CALL:
                return (self.rules.left_of(self.deal.every(ev.Shown)[-1].seat),)
            case Phase.OVER:
                return ()

    def table_view(self) -> TableView:
        return TableView(
            rules=self.rules,
            cuts=self.started.cuts,
            scores=self.scores,
            back_pegs=self.back_pegs,
            deals=self.deals,
            phase=self.phase,
            waiting=self.waiting,
            holding=tuple(map(len, self.hands)),
            result=self.result,
        )

    def seat_view(self, seat: int) -> SeatView:
        hand = tuple(sorted(self.hands[seat]))
        return SeatView(self.table_view(), seat, self.prompts[seat], hand, self.thrown[seat])


def evolve(state: State, event: ev.Event) -> State:
    match event:
        case ev.Started(dealer, _, scores):
            scores = scores or state.scores
            return replace(state, started=event, dealer=dealer, scores=scores, back_pegs=scores)
        case ev.Dealt(hands, crib):
            deals = (*state.deals, Deal(len(state.deals) + 1, state.dealer, state.scores))
            nothing: tuple[Cards, ...] = ((),) * len(hands)
            return replace(
                state, phase=Phase.THROW, deals=deals, hands=hands, kept=hands, thrown=nothing, crib=crib
            )
        case ev.Threw(seat, cards):
            hands = _put(state.hands, seat, without(state.hands[seat], cards))
            thrown = _put(state.thrown, seat, cards)
            phase = Phase.STARTER if all(thrown) else Phase.THROW
            state = replace(state, phase=phase, hands=hands, kept=hands, thrown=thrown)
            return replace(_moved(state, seat), crib=state.crib + cards)
        case ev.DealEnded():
            return replace(state, phase=Phase.DEAL, dealer=state.rules.left_of(state.dealer))
        case ev.Ended():
            return replace(state, phase=Phase.OVER, result=judge(state.rules, state.scores, event))
        case _:
            state = _after_open(state, event)
            if not state.deals:  # three for last comes before the first deal
                return state
            return replace(state, deals=(*state.deals[:-1], _logged(state.deal, event, state.scores)))


def _after_open(state: State, event: ev.OpenEvent) -> State:
    match event:
        case ev.Turned():
            return replace(state, phase=Phase.PLAY)
        case ev.Played(seat, card):
            hands = _put(state.hands, seat, without(state.hands[seat], (card,)))
            return replace(_moved(state, seat), hands=hands)
        case ev.Shown():
            return replace(state, phase=Phase.CLAIM)
        case ev.Claimed(seat):
            return replace(_moved(state, seat), phase=Phase.CALL)
        case ev.Called(seat):
            return _moved(state, seat)
        case ev.Pegged(seat, points):
            side = state.rules.side_of(seat)
            before = state.scores[side]
            scores = _put(state.scores, side, min(before + points, state.rules.target))
            return replace(state, scores=scores, back_pegs=_put(state.back_pegs, side, before))
    return state


def _logged(deal: Deal, event: ev.OpenEvent, scores: tuple[int, ...]) -> Deal:
    deal = replace(deal, log=(*deal.log, event), scores=scores)
    match event:
        case ev.Turned(card):
            return replace(deal, starter=card)
        case ev.Played(_, card):
            return replace(deal, pile=(*deal.pile, card))
        case ev.SaidGo(seat):
            return replace(deal, said_go=(*deal.said_go, seat))
        case ev.CountEnded():
            return replace(deal, pile=(), said_go=())
    return deal


def _moved(state: State, seat: int) -> State:
    return replace(state, prompts=_put(state.prompts, seat, state.prompts[seat] + 1))


def _put(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
