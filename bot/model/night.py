"""A club night."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.venue import Venue
from engine.night import BYE, Scorecard

MOST_PLAYERS = 64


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
    # When it is called off, if it has not begun. 0 for one that was opened before nights had such a time.
    expires_at: float = 0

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


class NightRefusal(Refusal, Enum):
    NEEDS_SERVER = auto()
    NEEDS_EMBEDS = auto()
    OVER = auto()
    BEGUN = auto()
    LAST_ROUND = auto()
    TOO_FEW = auto()
    ALREADY_IN = auto()
    NOT_IN = auto()
    NOT_HOST = auto()


class NightFull(DetailedRefusal):
    players: int
