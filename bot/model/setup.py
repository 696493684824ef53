"""What is agreed before a game."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from bot.model.pace import DAY, HOUR, Pace
from bot.model.player import Player
from bot.model.venue import Venue
from engine.match import Match
from engine.rules import STANDARD, Rules

# Against the computer, the player has the first seat.
FIRST_DEALERS = {"me": 0, "computer": 1, "cut": None}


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
