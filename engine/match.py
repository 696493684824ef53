"""Matches: games played until one side has enough game points."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from engine.events import Ending
from engine.result import Result


class Scale(StrEnum):
    WINS = "wins"
    CASUAL = "casual"
    CASUAL_4 = "casual-4"
    ACC = "acc"


# For a win, a skunk and a double skunk.
GAME_POINTS = {
    Scale.WINS: (1, 1, 1),
    Scale.CASUAL: (1, 2, 3),
    Scale.CASUAL_4: (1, 2, 4),
    Scale.ACC: (2, 3, 3),
}


def game_points(result: Result, scale: Scale) -> int:
    """What the game is worth to its winner."""
    return GAME_POINTS[scale][max(result.skunked)]


@dataclass(frozen=True, slots=True)
class Match:
    """Between two sides, as it stands before a game."""

    goal: int
    scale: Scale = Scale.WINS
    points: tuple[int, int] = (0, 0)
    played: int = 0
    winner: int | None = None
    over: bool = False

    def after(self, result: Result) -> Self:
        """Whoever quits a game gives up the match, and a game with no result ends it with none."""
        if result.winner is None:
            return replace(self, over=True)
        points = list(self.points)
        points[result.winner] += game_points(result, self.scale)
        over = points[result.winner] >= self.goal or result.how is not Ending.WON
        winner = result.winner if over else None
        return replace(self, points=(points[0], points[1]), played=self.played + 1, winner=winner, over=over)

    def afresh(self) -> "Match":
        return Match(self.goal, self.scale)
