"""The expert's choices, and its figures for every choice."""

from dataclasses import replace

from engine.actions import Play, Throw
from engine.computer.expert import endgame, mind
from engine.computer.expert.play import Position
from engine.computer.expert.throw import Throws
from engine.computer.option import Option
from engine.views import Phase, SeatView


def choose(view: SeatView) -> Throw | Play:
    if view.table.phase is Phase.THROW:
        throws = _throws(view)
        return Throw(throws.thrown[int(endgame.win_chances(throws).argmax())])
    cards = view.playable
    if cards[0].rank == cards[-1].rank:
        return Play(cards[0])
    chances = Position(view).win_chances()
    return Play(max(cards, key=lambda card: chances[card.rank]))


def options(view: SeatView) -> list[Option]:
    """Every legal throw or card, best first. The first is the one that `choose` makes."""
    if view.table.phase is Phase.THROW:
        return throw_options(_throws(view))
    position = Position(view)
    chances, points = position.win_chances(), position.points()
    return _best_first([Option((card,), chances[card.rank], points[card.rank]) for card in view.playable])


def throw_options(throws: Throws) -> list[Option]:
    return _best_first(throws.options(endgame.win_chances(throws).tolist()))


def _throws(view: SeatView) -> Throws:
    return Throws(view.hand, dealing=view.own_crib, scores=mind.scores_of(view))


def _best_first(found: list[Option]) -> list[Option]:
    found.sort(key=lambda option: -option.win_chance)
    # The tie-break can carry a certainty a hair past 0 or 1.
    return [replace(option, win_chance=min(max(option.win_chance, 0), 1)) for option in found]
