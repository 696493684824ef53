"""The computer player. It is given one seat's view, and nothing else."""

from enum import StrEnum
from random import Random
from typing import Protocol

from engine.actions import Action, Play, Throw
from engine.cards import Cards
from engine.computer import beginner, club
from engine.computer.counting import count_aloud
from engine.computer.option import Option
from engine.computer.outcomes import Outcomes
from engine.rules import Rules
from engine.views import Phase, SeatView


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


class Expert(Protocol):
    def choose(self, view: SeatView) -> Throw | Play: ...

    def options(self, view: SeatView) -> list[Option]:
        """Every legal throw or card, best first. The first is the one that `choose` makes."""

    def outcomes(self, view: SeatView, cards: Cards) -> Outcomes:
        """How it sees the play going after each of these cards."""


def expert_for(rules: Rules) -> Expert:
    """Each is imported only when it is wanted, since it brings in Numba."""
    if (rules.seats, rules.dealt, rules.thrown) == (2, 6, 2):
        from engine.computer.expert import player as searcher

        return searcher
    from engine.computer.sampler import player as sampler

    return sampler


def choose(level: Level, view: SeatView, chance: Random) -> Action:
    """The move that this level makes. The same view and seed always give the same move."""
    if view.table.phase in (Phase.CLAIM, Phase.CALL):
        return count_aloud(view, beginner.miscount(chance) if level is Level.BEGINNER else 0)
    match level:
        case Level.BEGINNER:
            return beginner.choose(view, chance)
        case Level.CLUB:
            return club.choose(view)
        case Level.EXPERT:
            return expert_for(view.table.rules).choose(view)
