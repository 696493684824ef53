"""Taking up a stored game, with the referee checking that its events make a legal one."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain

from engine import actions as act
from engine import events as ev
from engine.cards import PACK
from engine.game import Game
from engine.referee import begin, decide
from engine.rules import RULES, Rules
from engine.state import State, evolve
from engine.views import Phase

_CARDS = frozenset(PACK)


def replay(rules: Rules, events: Sequence[ev.Event], secret: bytes) -> Game:
    """Raises if they do not."""
    if rules.name not in RULES or not isinstance(started := events[0], ev.Started):
        raise ValueError("the game has no start")
    state, at = State.before_start(rules), 0
    while at < len(events):
        ruled = _ruling(state, events[at]) if at else begin(rules, started)
        if tuple(events[at : at + len(ruled)]) != ruled:
            raise ValueError("the referee would have ruled otherwise")
        state, at = reduce(evolve, ruled, state), at + len(ruled)
    if not state.deals or state.phase in (Phase.DEAL, Phase.STARTER):
        raise ValueError("the game is cut short")
    return Game(state, tuple(events), secret)


def _ruling(state: State, event: ev.Event) -> tuple[ev.Event, ...]:
    """What follows from the move that this event records."""
    match event:
        case ev.Dealt(hands, crib) if _CARDS.issuperset(chain(*hands, crib)):
            return decide(state, state.dealer, act.DealCards(hands, crib))
        case ev.Turned(card) if card in _CARDS:
            return decide(state, state.dealer, act.TurnStarter(card))
        case ev.Threw(seat, cards):
            return decide(state, seat, act.Throw(cards))
        case ev.Played(seat, card):
            return decide(state, seat, act.Play(card))
        case ev.Claimed(seat, points):
            return decide(state, seat, act.Claim(points))
        case ev.Called(seat, points):
            return decide(state, seat, act.Call(points))
        case ev.Ended(how, seat, others):
            return decide(state, seat, act.Quit(how, others))
    raise ValueError("no move leads to this event")
