"""Events as stored: one JSON array a line, a tag and then the fields in order.

The tags and the order are the format. A change to either needs a migration. An ending's `others` are
left off when there are none.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import lru_cache, reduce
from itertools import chain

from pydantic import TypeAdapter

from engine import actions as act
from engine import events as ev
from engine.cards import PACK
from engine.game import Game
from engine.referee import begin, decide
from engine.rules import RULES, Rules
from engine.state import State, evolve
from engine.views import Phase

_KINDS: dict[str, type[ev.Event]] = {
    "start": ev.Started,
    "deal": ev.Dealt,
    "throw": ev.Threw,
    "turn": ev.Turned,
    "play": ev.Played,
    "go": ev.SaidGo,
    "reset": ev.CountEnded,
    "show": ev.Shown,
    "claim": ev.Claimed,
    "call": ev.Called,
    "peg": ev.Pegged,
    "pass": ev.DealEnded,
    "end": ev.Ended,
}
_TAGS = {kind: tag for tag, kind in _KINDS.items()}
_ADAPTERS = {tag: TypeAdapter(kind) for tag, kind in _KINDS.items()}

_CARDS = frozenset(PACK)


def dump_events(events: Iterable[ev.Event]) -> str:
    return "\n".join(map(_dump, events))


def load_events(text: str) -> list[ev.Event]:
    """Raises `ValueError`, `LookupError` or `TypeError` if the text is damaged."""
    return [_load(line) for line in text.splitlines()]


# Every move writes the whole record again, and most lines recur from game to game.
@lru_cache(maxsize=8192)
def _dump(event: ev.Event) -> str:
    values = [getattr(event, field.name) for field in fields(event)]
    if isinstance(event, ev.Ended) and not event.others:
        values.pop()
    return json.dumps([_TAGS[type(event)], *values], separators=(",", ":"))


@lru_cache(maxsize=1024)
def _load(line: str) -> ev.Event:
    tag, *values = json.loads(line)
    names = [field.name for field in fields(_KINDS[tag])]
    if _KINDS[tag] is ev.Ended and len(values) < len(names):
        values.append(())
    return _ADAPTERS[tag].validate_python(dict(zip(names, values, strict=True)))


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
