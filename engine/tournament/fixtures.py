"""A meeting of two entrants, and what came of each of its games."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple, Self

from engine.counts import is_played
from engine.match import GAME_POINTS, Scale, game_points
from engine.result import Result
from engine.rules import STANDARD
from engine.tournament.pairing import BYE


@dataclass(frozen=True, slots=True, order=True)
class Scorecard:
    """Cards compare as they are ranked: by game points, then wins, then net spread."""

    points: int = 0
    wins: int = 0
    spread: int = 0

    def __add__(self, other: "Scorecard") -> "Scorecard":
        return Scorecard(self.points + other.points, self.wins + other.wins, self.spread + other.spread)

    def __str__(self) -> str:
        return f"{self.points}/{self.wins} {self.spread:+}"


# The hands that a club keeps a list of.
BIG_HANDS = (24, 28, 29)
# What a bye or a walkover adds to a card.
PLAIN_WIN = Scorecard(points=GAME_POINTS[Scale.ACC][0], wins=1)


class Finish(StrEnum):
    PLAYED = auto()
    # Played out too, but the bot knows only the score that was typed in.
    REAL_BOARD = auto()
    RESIGNED = auto()
    TIMED_OUT = auto()
    # Decided by the host, against one player or both.
    SETTLED = auto()
    BYE = auto()
    # Never dealt, because a player had withdrawn.
    WALKOVER = auto()
    # Both players stayed away.
    ABSENT = auto()
    # No result, through no fault of the players.
    VOID = auto()
    # From a night that release 1.0 stored. Only its totals are known, and they are in `Tournament.carried`.
    CARRIED = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """One game. `winner` and `scores` go by side, and with no winner both lose."""

    finish: Finish
    winner: int | None = None
    points: int = 0
    spread: int = 0
    scores: tuple[int, ...] = ()
    # Whether a restore from a backup reopened the game, so that its players may have known the cards.
    reopened: bool = False
    # A win that was not played is a bye on the winner's card. Quitting still costs the spread.
    as_bye: bool = False
    # On a real board: the sides that have not confirmed the score, and by side, each 24, 28 or 29 held.
    unconfirmed: tuple[int, ...] = ()
    big_hands: tuple[tuple[int, ...], ...] = ()
    # Whether someone from another table has given their word for it, and the sides that have said otherwise.
    vouched: bool = False
    disputed: tuple[int, ...] = ()

    @classmethod
    def of(cls, result: Result, finish: Finish, *, reopened: bool = False) -> Self:
        points = 0 if result.winner is None else game_points(result, Scale.ACC)
        outcome = cls(finish, result.winner, points, result.spread, result.scores, reopened)
        return replace(outcome, as_bye=not outcome.played)

    @property
    def disputers(self) -> tuple[int, ...]:
        """A dispute ends for whoever confirms the score."""
        return tuple(side for side in self.unconfirmed if side in self.disputed)

    @property
    def rests_on_silence(self) -> bool:
        """Its winner and someone else agree, and its loser has said nothing."""
        conceded = not self.unconfirmed
        return self.vouched and not (conceded or self.winner in self.unconfirmed or self.disputers)

    @property
    def in_doubt(self) -> bool:
        return bool(self.unconfirmed) and not self.rests_on_silence

    @property
    def is_not_conceded(self) -> bool:
        return self.in_doubt and any(side != self.winner for side in self.unconfirmed)

    @property
    def played(self) -> bool:
        if self.finish is Finish.CARRIED:
            return True
        if self.winner is None or self.reopened or self.in_doubt:
            return False
        return is_played(STANDARD, self.scores, settled=self.finish is Finish.SETTLED)

    @classmethod
    def unplayed(cls, finish: Finish, winner: int | None) -> Self:
        """A bye or a walkover, which is a plain win with no spread."""
        return cls(finish, winner, 0 if winner is None else PLAIN_WIN.points)

    def card(self, side: int) -> Scorecard:
        if side != self.winner:
            return Scorecard(0, 0, -self.spread)
        return PLAIN_WIN if self.as_bye or self.disputers else Scorecard(self.points, 1, self.spread)


@dataclass(frozen=True, slots=True)
class Fixture:
    """A single game for the cards, or a playoff match. `other` may be BYE."""

    one: int
    other: int
    games: tuple[Outcome, ...] = ()
    done: bool = False
    # The entrant who won it.
    winner: int | None = None

    @classmethod
    def between(cls, one: int, other: int) -> Self:
        if other == BYE:
            return cls(one, other, (Outcome.unplayed(Finish.BYE, 0),), done=True, winner=one)
        return cls(one, other)

    @property
    def bye(self) -> bool:
        return self.other == BYE

    @property
    def entrants(self) -> tuple[int, ...]:
        """Who plays it, in the order of the sides in its games."""
        return (self.one,) if self.bye else (self.one, self.other)

    def opponent_of(self, entrant: int) -> int:
        return self.other if entrant == self.one else self.one

    def wins(self, entrant: int) -> int:
        """The games that this entrant won, not counting a bye or a walkover."""
        side = self.entrants.index(entrant)
        return sum(
            game.winner == side and game.finish not in (Finish.BYE, Finish.WALKOVER) for game in self.games
        )

    def card(self, entrant: int) -> Scorecard:
        return sum((game.card(self.entrants.index(entrant)) for game in self.games), Scorecard())


Round = tuple[Fixture, ...]


class GameKey(NamedTuple):
    """Each counts from 1. Playoff rounds follow on from the others, and a bye takes no table."""

    round: int
    table: int
    game: int = 1


def tables(fixtures: Round) -> dict[int, Fixture]:
    return dict(enumerate((fixture for fixture in fixtures if not fixture.bye), 1))


def complete(fixtures: Round) -> bool:
    return all(fixture.done for fixture in fixtures)
