"""The expert's choices, and its figures for every choice."""

from dataclasses import dataclass, replace

import numpy as np

from engine.actions import Play, Throw
from engine.computer.expert import endgame, mind
from engine.computer.expert.play import Position
from engine.computer.expert.throw import Throws
from engine.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class Option:
    """`points` is the expected gain over the opponent: in the whole deal, or in the rest of the play."""

    action: Throw | Play
    win_chance: float
    pegging: float
    hand: float = 0
    # Negative when it is the opponent's.
    crib: float = 0

    @property
    def points(self) -> float:
        return self.hand + self.crib + self.pegging


def choose(view: SeatView) -> Throw | Play:
    if view.table.phase is Phase.THROW:
        throws = Throws(view.hand, dealing=view.own_crib)
        return Throw(throws.thrown[int(endgame.win_chances(throws, *mind.scores_of(view)).argmax())])
    cards = view.playable
    if cards[0].rank == cards[-1].rank:
        return Play(cards[0])
    chances = Position(view).win_chances()
    return Play(max(cards, key=lambda card: chances[card.rank]))


def options(view: SeatView) -> list[Option]:
    """Every legal throw or card, best first. The first is the one that `choose` makes."""
    found = _throws(view) if view.table.phase is Phase.THROW else _plays(view)
    found.sort(key=lambda option: -option.win_chance)
    # The tie-break can carry a certainty a hair past 0 or 1.
    return [replace(option, win_chance=min(max(option.win_chance, 0), 1)) for option in found]


def _throws(view: SeatView) -> list[Option]:
    throws = Throws(view.hand, dealing=view.own_crib)
    chances = endgame.win_chances(throws, *mind.scores_of(view))
    cribs = throws.crib_averages * (1 if view.own_crib else -1)
    rows = np.column_stack([chances, throws.pegging_averages, throws.hand_averages, cribs]).tolist()
    return [Option(Throw(thrown), *row) for thrown, row in zip(throws.thrown, rows, strict=True)]


def _plays(view: SeatView) -> list[Option]:
    position = Position(view)
    chances, points = position.win_chances(), position.points()
    return [Option(Play(card), chances[card.rank], points[card.rank]) for card in view.playable]
