"""The plain values of the record books: a player's card, a leaderboard and a club night."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.records import Player, Venue
from engine.cards import Cards
from engine.night import BYE, Scorecard

# A rating is provisional for this many games.
PROVISIONAL = 10
MOST_PLAYERS = 64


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


class Entry(NamedTuple):
    place: int
    user_id: int
    name: str
    value: int
    games: int
    detail: str


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    period: Period
    number: int
    pages: int
    entries: tuple[Entry, ...]
    mine: Entry | None
    season: int


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    playing: bool = True
    card: Scorecard = field(default_factory=Scorecard)


@dataclass(frozen=True, slots=True)
class Fixture:
    """Two entrants by their places in the list, or one and BYE. It is `done` once it is on their cards."""

    one: int
    other: int
    done: bool = False

    @property
    def bye(self) -> bool:
        return self.other == BYE


@dataclass(frozen=True, slots=True)
class Night:
    venue: Venue
    host: Player
    length: int
    # Whether it may open a thread for each table, and those that it has.
    threaded: bool
    entrants: tuple[Entrant, ...]
    threads: tuple[Venue, ...] = ()
    rounds: tuple[tuple[Fixture, ...], ...] = ()
    over: bool = False
    message_id: int = 0
    id: int = 0

    @property
    def most_players(self) -> int:
        """Without threads, more than four tables would bury each other in the one channel."""
        return MOST_PLAYERS if self.threaded else 9

    @property
    def rounds_played(self) -> int:
        return sum(all(fixture.done for fixture in fixtures) for fixtures in self.rounds)

    def games_on_card(self, entrant: int) -> int:
        """What a card is judged over. If the night was ended in mid-round, some have one game more."""
        done = (fixture for fixtures in self.rounds for fixture in fixtures if fixture.done)
        return max(self.rounds_played, sum(entrant in (fixture.one, fixture.other) for fixture in done))

    def season_points(self, entrant: int) -> int:
        return self.entrants[entrant].card.season_points(self.games_on_card(entrant))

    @property
    def tables(self) -> list[Fixture]:
        """This round's games. Table 1 is the first."""
        return [fixture for fixtures in self.rounds[-1:] for fixture in fixtures if not fixture.bye]

    def venue_of(self, table: int) -> Venue:
        return self.threads[table - 1] if table <= len(self.threads) else self.venue
