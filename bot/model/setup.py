"""What is agreed before a game."""

from dataclasses import dataclass, field

from bot.model.origin import Casual, Origin, Policy
from bot.model.pace import Pace
from bot.model.player import Player
from bot.model.venue import Venue
from engine.rules import STANDARD, Rules

# Against the computer, the player has the first seat.
FIRST_DEALERS = {"me": 0, "computer": 1, "cut": None}


@dataclass(frozen=True, slots=True)
class Terms:
    rules: Rules = STANDARD
    pace: Pace = Pace.LIVE
    origin: Origin = field(default_factory=Casual)
    # Nobody named a pace, so it goes by how soon the offer is taken up.
    pace_fits: bool = False

    @property
    def kind(self) -> str:
        """Records are kept apart by this."""
        return self.origin.policy.record or self.rules.kind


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
    def policy(self) -> Policy:
        return self.terms.origin.policy

    @property
    def allows_help(self) -> bool:
        return self.policy.hints and len(self.people) == 1

    @property
    def is_for_rating(self) -> bool:
        """A standard game between two people, in a server."""
        return self.terms.kind == STANDARD.kind and len(self.people) == 2 and self.venue.guild_id is not None

    @property
    def people(self) -> dict[int, int]:
        """Seats by user id."""
        return {player.user_id: seat for seat, player in enumerate(self.players) if player.user_id}
