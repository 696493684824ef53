"""A duel: two people play the same packs, each against the expert."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.model.pace import HOUR, Allowance
from bot.model.player import DELETED, Player
from bot.model.refusal import DetailedRefusal, Refusal
from bot.model.venue import MessageCopy, Venue
from engine.cards import Card, Cards

HOST, GUEST = 0, 1
DUEL_SECONDS = 48 * HOUR
REMINDER_SECONDS = 12 * HOUR
DUEL_ALLOWANCE = Allowance(move=DUEL_SECONDS, warning=REMINDER_SECONDS, offer=DUEL_SECONDS)
# Offers that a player has made, and duels that they are playing.
OPEN_DUELS = 10
# Between one offer by DM and the next to the same person.
OFFER_DM_SECONDS = HOUR


class DuelStage(StrEnum):
    PLAYING = auto()
    OVER = auto()


class DuelOutcome(StrEnum):
    WON = auto()
    LOST = auto()
    DRAWN = auto()
    CALLED_OFF = auto()


class DuelMilestone(IntEnum):
    """What a player should hear of, in the order that it comes."""

    NOTHING = 0
    BEGUN = 1
    REMINDER = 2
    RESULT = 3


@dataclass(frozen=True, slots=True)
class Duellist:
    player: Player
    done: bool = False
    heard: DuelMilestone = DuelMilestone.NOTHING
    # Both None until the duel is over. The margin stays so if they did not finish.
    outcome: DuelOutcome | None = None
    margin: int | None = None
    # The duel's message in their DM, if it was offered that way.
    copy: MessageCopy | None = None

    @property
    def deleted(self) -> bool:
        return self.player == DELETED


@dataclass(frozen=True, slots=True)
class Duel:
    """All that anyone may know. It has no score until it is over."""

    id: int
    venue: Venue
    stage: DuelStage
    # The host, and then the guest.
    sides: tuple[Duellist, ...]
    fingerprint: str
    # A reading of the stopwatch.
    deadline: float
    games: tuple[int | None, ...] = (None, None)
    message_id: int | None = None

    @property
    def people(self) -> dict[int, int]:
        """Sides by user id."""
        return {each.player.user_id: side for side, each in enumerate(self.sides) if each.player.user_id}

    @property
    def copies(self) -> list[MessageCopy]:
        return [each.copy for each in self.sides if each.copy]

    @property
    def has_deleted_player(self) -> bool:
        return any(each.deleted for each in self.sides)


class DealPoints(NamedTuple):
    """One player's deal, in holes pegged. Pegging includes his heels."""

    thrown: Cards
    hand: int
    crib: int
    pegging: int
    experts: int
    # Whether they resigned or ran out of time in this deal, so that its points are no measure of it.
    stopped: bool = False

    @property
    def total(self) -> int:
        return self.hand + self.crib + self.pegging

    @property
    def gain(self) -> int:
        return self.total - self.experts


class DuelDeal(NamedTuple):
    """What both were dealt, and by side what they made of it: None if their game did not reach it."""

    hand: Cards
    own_crib: bool
    points: tuple[DealPoints | None, ...]
    starter: Card | None = None


class DuelScore(NamedTuple):
    """Between two people. The wins go by side."""

    wins: tuple[int, ...] = (0, 0)
    draws: int = 0


@dataclass(frozen=True, slots=True)
class DuelScene:
    """A duel as it may be shown. Its deals, and how its games ended, come only once it is over."""

    duel: Duel
    # Unix time, if there is no downtime before it.
    deadline: int
    score: DuelScore
    # The latest news that its players are due.
    news: DuelMilestone = DuelMilestone.NOTHING
    deals: tuple[DuelDeal, ...] = ()
    resigned: tuple[int, ...] = ()
    # The sides that ran out of time, and could not be reminded.
    untold: tuple[int, ...] = ()


class DuelRefusal(Refusal, Enum):
    GONE = auto()
    SELF = auto()
    BOT = auto()
    TOO_MANY = auto()
    ONE_A_PAIR = auto()
    NOT_PLAYING = auto()
    PLAYED = auto()
    NOT_OVER = auto()
    RIVAL_DELETED = auto()
    CANNOT_REACH = auto()


class DuelNeedsCompany(DetailedRefusal):
    install_link: str | None


class DuelOfferedLately(DetailedRefusal):
    # When another may be sent.
    at: int
