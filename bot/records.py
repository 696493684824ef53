"""The plain values that every layer shares. None of them holds a hidden card."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import IntEnum, StrEnum
from typing import NamedTuple

from engine.computer import Level
from engine.match import Match
from engine.rules import STANDARD, Rules
from engine.views import Phase, TableView


class Pace(StrEnum):
    LIVE = "live"
    RELAXED = "relaxed"


MINUTE, HOUR, DAY = 60, 3600, 86400


class Allowance(NamedTuple):
    move: float
    # How long before the deadline the warning comes.
    warning: float
    challenge: float


ALLOWANCES = {
    Pace.LIVE: Allowance(move=5 * MINUTE, warning=1 * MINUTE, challenge=10 * MINUTE),
    Pace.RELAXED: Allowance(move=48 * HOUR, warning=12 * HOUR, challenge=48 * HOUR),
}


class HandPlace(StrEnum):
    DM = "dm"
    CHANNEL = "channel"


class Stage(IntEnum):
    """How far the clock has run on the move that is awaited."""

    UNTIMED = 0
    RUNNING = 1
    WARNED = 2
    OVERDUE = 3


@dataclass(frozen=True, slots=True)
class Player:
    """A person, who has a user id, or the computer, which has a level."""

    name: str
    user_id: int | None = None
    level: Level | None = None


DELETED = Player("Deleted player")
# Against the computer, the player has the first seat.
FIRST_DEALERS = {"me": 0, "computer": 1, "cut": None}


def with_computers(seats: tuple[Player | None, ...], level: Level) -> tuple[Player, ...]:
    """Fill the empty seats. Two or more computers are lettered, to tell them apart."""
    names = iter(["Computer"] if seats.count(None) == 1 else (f"Computer {letter}" for letter in "ABC"))
    return tuple(player or Player(next(names), level=level) for player in seats)


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a game was started. With no server, it is a DM, and the game has no table."""

    name: str
    channel_id: int
    guild_id: int | None = None

    @property
    def url(self) -> str:
        return f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"


@dataclass(frozen=True, slots=True)
class NightTable:
    night: int
    round: int
    table: int

    def __str__(self) -> str:
        return f"{self.night}/{self.round}/{self.table}"


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = STANDARD
    pace: Pace = Pace.LIVE
    match: Match | None = None
    # The UTC day whose daily game this is.
    daily: date | None = None
    night: NightTable | None = None

    @property
    def has_sequel(self) -> bool:
        """Whether anything follows from the result, beyond the record books."""
        return bool(self.match or self.daily or self.night)

    @property
    def is_obliged(self) -> bool:
        """Whether the players are already committed to this game, so that no limit may hold it up."""
        return bool(self.night or (self.match and self.match.played))

    @property
    def kind(self) -> str:
        """Records are kept apart by this."""
        return "daily" if self.daily else self.rules.kind

    @property
    def opens_at(self) -> float:
        """When the game's secret, review and record may be seen: for a daily, three hours after its day."""
        return datetime.combine(self.daily, time(), UTC).timestamp() + DAY + 3 * HOUR if self.daily else 0


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is settled before the first card is dealt."""

    terms: Terms
    players: tuple[Player, ...]
    venue: Venue
    # None to cut for the deal.
    dealer: int | None = None
    # The game before it, in a match or a rematch.
    follows: int | None = None
    # The challenge's message, which goes on to announce the game.
    opening_id: int | None = None

    @property
    def people(self) -> dict[int, int]:
        """Seats by user id."""
        return {player.user_id: seat for seat, player in enumerate(self.players) if player.user_id}


@dataclass(frozen=True, slots=True)
class Invitation:
    """A game that is waiting for players to take its empty seats."""

    terms: Terms
    venue: Venue
    seats: tuple[Player | None, ...]
    host: Player
    # The one person who may accept, or None for anyone.
    friend: Player | None = None
    dealer: int | None = None
    follows: int | None = None
    # For any computer players that fill the empty seats.
    level: Level = Level.CLUB
    expires_at: float = 0
    message_id: int | None = None
    id: int = 0


@dataclass(frozen=True, slots=True)
class Preferences:
    hand_place: HandPlace = HandPlace.DM
    alerts: bool = True


class Place(NamedTuple):
    place: int
    field: int


@dataclass(frozen=True, slots=True)
class Placing:
    """How a daily game stands. It has no places if it was finished late, and none `here` in a DM."""

    margin: int
    accuracy: float
    streak: int
    here: Place | None = None
    overall: Place | None = None


@dataclass(frozen=True, slots=True)
class Drill:
    kind: str
    question: int
    streak: int
    best: int


@dataclass(frozen=True, slots=True)
class Scene:
    """A game as anyone may know it, which is all that a renderer is given."""

    id: int
    setup: Setup
    view: TableView
    fingerprint: str
    # Only once the game is over, and open.
    secret: str | None = None
    stage: Stage = Stage.UNTIMED
    deadline: int = 0
    # Why the channel can no longer be posted in, and why the game ended with no result.
    table_lost: str | None = None
    note: str | None = None
    hinted: bool = False
    placing: Placing | None = None

    @property
    def has_table(self) -> bool:
        """A daily is played in private, even in a server."""
        return (
            self.setup.venue.guild_id is not None and self.table_lost is None and not self.setup.terms.daily
        )

    @property
    def offers_hint(self) -> bool:
        alone = len(self.setup.people) == 1 and not self.setup.terms.daily
        return alone and self.view.phase in (Phase.THROW, Phase.PLAY)

    @property
    def match(self) -> Match | None:
        """As it stands, with this game counted if it is over."""
        match, result = self.setup.terms.match, self.view.result
        return match.after(result) if match and result else match

    @property
    def match_goes_on(self) -> bool:
        return self.match is not None and not self.match.over

    @property
    def offers_rematch(self) -> bool:
        terms = self.setup.terms
        return not (self.match_goes_on or terms.daily or terms.night or DELETED in self.setup.players)

    def late_seat_for(self, seat: int) -> int | None:
        """An opponent who is out of time, if `seat` may claim the game from them."""
        if self.stage is not Stage.OVERDUE:
            return None
        side_of = self.view.rules.side_of
        if any(side_of(late) == side_of(seat) for late in self.view.waiting):
            return None
        return next(iter(self.view.waiting), None)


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
