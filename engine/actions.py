"""What a seat can ask to do. The referee decides what comes of it."""

from dataclasses import dataclass

from engine.cards import Card, Cards
from engine.events import Ending


@dataclass(frozen=True, slots=True)
class DealCards:
    """The dealer gives out these hands, by seat, and any cards that go straight to the crib."""

    hands: tuple[Cards, ...]
    crib: Cards = ()


@dataclass(frozen=True, slots=True)
class Throw:
    cards: Cards


@dataclass(frozen=True, slots=True)
class TurnStarter:
    card: Card


@dataclass(frozen=True, slots=True)
class Play:
    card: Card


@dataclass(frozen=True, slots=True)
class Claim:
    """Muggins: the owner's total for the hand on show."""

    points: int


@dataclass(frozen=True, slots=True)
class Call:
    """Muggins: an opponent's higher total, or None to agree."""

    points: int | None


@dataclass(frozen=True, slots=True)
class Quit:
    how: Ending = Ending.RESIGNED
    # Any other seats that forfeit with this one, having run out of the same time.
    others: tuple[int, ...] = ()


Action = DealCards | Throw | TurnStarter | Play | Claim | Call | Quit
