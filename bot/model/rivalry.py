"""How two people stand, over all the games that they have played against each other."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.model.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Rivalry:
    """From one player's side. A double skunk is one skunk here."""

    wins: int = 0
    losses: int = 0
    skunks_given: int = 0
    skunks_taken: int = 0
    # Positive for wins, negative for losses.
    streak: int = 0
    # The longest streaks.
    most_won: int = 0
    most_lost: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses

    def turned(self) -> "Rivalry":
        """From the other player's side."""
        return Rivalry(
            wins=self.losses,
            losses=self.wins,
            skunks_given=self.skunks_taken,
            skunks_taken=self.skunks_given,
            streak=-self.streak,
            most_won=self.most_lost,
            most_lost=self.most_won,
        )

    def after(self, *, won: bool, skunk: bool) -> "Rivalry":
        if not won:
            return self.turned().after(won=True, skunk=skunk).turned()
        streak = max(self.streak, 0) + 1
        return Rivalry(
            wins=self.wins + 1,
            losses=self.losses,
            skunks_given=self.skunks_given + skunk,
            skunks_taken=self.skunks_taken,
            streak=streak,
            most_won=max(self.most_won, streak),
            most_lost=self.most_lost,
        )


class HistoryPage(NamedTuple):
    number: int
    pages: int
    # Each game's id, and when it ended. The newest comes first.
    games: dict[int, float]


class RivalryRefusal(Refusal, Enum):
    SAME_PLAYER = auto()
    STRANGER = auto()
    NOT_MET_HERE = auto()
    NOT_THEIR_HISTORY = auto()
