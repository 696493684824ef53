"""The computer player. It is given one seat's view, and nothing else."""

from enum import StrEnum
from random import Random

from engine.actions import Action
from engine.computer import beginner, club
from engine.views import SeatView


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"


def choose(level: Level, view: SeatView, chance: Random) -> Action:
    """The move that this level makes. The same view and seed always give the same move."""
    if level is Level.BEGINNER:
        return beginner.choose(view, chance)
    return club.choose(view)
