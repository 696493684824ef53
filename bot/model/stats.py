"""A player's record, how two people stand, and a server's leaderboards."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.model.history import BoardGame, PaperTally
from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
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


class Board(StrEnum):
    RATING = "rating"
    WINS = "wins"
    SKUNKS = "skunks"
    HANDS = "hands"
    SOLITAIRE = "solitaire"
    SQUARES = "squares"
    DAILY = "daily"
    SEASON = "season"


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    TODAY = "today"

    def key(self, now: float) -> str:
        """Calendar periods, in UTC."""
        pattern = {"all": "all", "month": "%Y-%m", "week": "%G-W%V", "today": "%Y-%m-%d"}[self]
        return datetime.fromtimestamp(now, UTC).strftime(pattern)


def periods_of(board: Board) -> tuple[Period, ...]:
    """The first is the one that it opens on."""
    if board is Board.SEASON:
        return (Period.ALL,)
    longer = (Period.ALL, Period.MONTH, Period.WEEK)
    return (Period.TODAY, *reversed(longer)) if board is Board.DAILY else longer


class BoardEntry(NamedTuple):
    place: int
    user_id: int
    name: str
    value: int
    games: int
    detail: str

    @property
    def player(self) -> Player:
        return Player(self.name, self.user_id)


class SeasonHand(NamedTuple):
    """A 24, 28 or 29."""

    player: Player
    points: int
    # When its event began.
    held_at: float
    on_real_board: bool


class Absence(Enum):
    """Why a reader is not on a board, where playing here today would not put them on it."""

    TAKEN_OFF = auto()
    DAILY_ELSEWHERE = auto()


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: Board
    period: Period
    number: int
    pages: int
    entries: tuple[BoardEntry, ...]
    mine: BoardEntry | None
    season: int
    # Those on other pages who have the name of someone on this one.
    namesakes: tuple[BoardEntry, ...] = ()
    # How many seasons have begun since this one.
    later_seasons: int = 0
    absence: Absence | None = None


class RecordsRefusal(Refusal, Enum):
    BOTS_HAVE_NONE = auto()
    NEEDS_SERVER = auto()
    NO_BOARD_FOR_TODAY = auto()
    MAY_NOT_END_SEASON = auto()
    MAY_NOT_MANAGE = auto()
    NOT_ON_BOARDS = auto()


class SharedLately(DetailedRefusal):
    again_at: int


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

    def plus(self, tally: PaperTally | None) -> "Rivalry":
        """A tally does not say in what order its games came, so it is in no streak."""
        if tally is None:
            return self
        return replace(
            self,
            wins=self.wins + tally.wins,
            losses=self.losses + tally.losses,
            skunks_given=self.skunks_given + tally.skunks_given,
            skunks_taken=self.skunks_taken + tally.skunks_taken,
        )

    def after(self, *, won: bool, skunk: bool) -> "Rivalry":
        if not won:
            return self.turned().after(won=True, skunk=skunk).turned()
        streak = max(self.streak, 0) + 1
        skunks, most_won = self.skunks_given + skunk, max(self.most_won, streak)
        return replace(self, wins=self.wins + 1, skunks_given=skunks, streak=streak, most_won=most_won)

    def without(self, *, won: bool, skunk: bool) -> "Rivalry":
        """For games whose order is no longer known. The streaks stay, as far as the wins allow."""
        if not won:
            return self.turned().without(won=True, skunk=skunk).turned()
        wins = max(self.wins - 1, 0)
        return replace(
            self,
            wins=wins,
            skunks_given=max(self.skunks_given - skunk, 0),
            streak=min(self.streak, wins),
            most_won=min(self.most_won, wins),
        )


class Offline(NamedTuple):
    """The part of a lifetime score that was played away from the bot, from one player's side."""

    board_games: int = 0
    tally: PaperTally | None = None
    # The tally that they had, and the id of whoever withdrew it.
    withdrawn: tuple[PaperTally, int] | None = None


class Meeting(NamedTuple):
    """One of a pair's games, from one player's side."""

    id: int
    # A stored game's id, or the score on a real board.
    game: int | BoardGame
    ended_at: float
    # Their lifetime score after it.
    rivalry: Rivalry


class HistoryPage(NamedTuple):
    number: int
    pages: int
    # The newest comes first.
    meetings: tuple[Meeting, ...]
    # It comes before all their games, so only the last page has it.
    tally: PaperTally | None = None

    @property
    def games(self) -> list[int]:
        return [each.game for each in self.meetings if isinstance(each.game, int)]


class RivalryRefusal(Refusal, Enum):
    SAME_PLAYER = auto()
    STRANGER = auto()
    NOT_MET_HERE = auto()
    NOT_THEIR_HISTORY = auto()
