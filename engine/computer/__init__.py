"""The computer player. It is given one seat's view, and nothing else."""

from enum import StrEnum
from random import Random

from engine.actions import Action
from engine.computer import beginner, club
from engine.computer.counting import count_aloud
from engine.rules import Rules
from engine.views import Phase, SeatView


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"

    def plays(self, rules: Rules) -> bool:
        """The expert's tables are for two players with six cards each."""
        return self is not Level.EXPERT or (rules.seats, rules.dealt, rules.thrown) == (2, 6, 2)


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
            # Imported only now, since it brings in Numba.
            from engine.computer.expert import player

            return player.choose(view)
