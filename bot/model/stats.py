"""A player's record."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Cards

# A rating is provisional for this many games.
PROVISIONAL = 10


@dataclass(frozen=True, slots=True)
class Tally:
    """A player's record in one kind of game, against people or against the computer."""

    kind: str
    against_computer: bool
    wins: int
    losses: int
    skunks_given: int
    skunks_taken: int
    doubles_given: int
    doubles_taken: int

    @property
    def games(self) -> int:
        return self.wins + self.losses


@dataclass(frozen=True, slots=True)
class SoloTally:
    kind: str
    games: int
    wins: int
    best: int


class WinRate(NamedTuple):
    wins: int
    games: int


@dataclass(frozen=True, slots=True)
class PlayerCard:
    """For one kind of game. An average is None until there is a deal to take it from."""

    # Positive for wins, negative for losses.
    streak: int
    longest_streak: int
    by_first_deal: dict[bool, WinRate]
    by_level: dict[str, WinRate]
    # Hand, crib and pegging; then hand and pegging.
    as_dealer: tuple[float, float, float] | None
    as_pone: tuple[float, float] | None
    best: tuple[int, Cards]
    hands: Counter[int]
    all_hands: Counter[int]
    # In this server, after each rated game.
    ratings: tuple[int, ...]
    recent: tuple[int, ...]


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    skunks_given: int
    skunks_taken: int
