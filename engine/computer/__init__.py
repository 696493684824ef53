"""The computer player. It is given one seat's view, and nothing else."""

from enum import StrEnum
from random import Random

from engine.actions import Action
from engine.computer import beginner, club
from engine.views import SeatView


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


def choose(level: Level, view: SeatView, chance: Random) -> Action:
    """The move that this level makes. The same view and seed always give the same move."""
    match level:
        case Level.BEGINNER:
            return beginner.choose(view, chance)
        case Level.CLUB:
            return club.choose(view)
        case Level.EXPERT:
            # Imported only now, since it brings in Numba.
            from engine.computer.expert import player

            return player.choose(view)
