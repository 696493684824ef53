"""The facts of a game. Its rules and these, in order, are the whole record."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card, Cards


class Reason(StrEnum):
    """What points were pegged for."""

    FOR_LAST = "for-last"
    HEELS = "heels"
    PLAY = "play"
    GO = "go"
    LAST_CARD = "last-card"
    HAND = "hand"
    CRIB = "crib"
    MUGGINS = "muggins"


class Ending(StrEnum):
    WON = "won"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"
    ABANDONED = "abandoned"


# One round of cutting for the deal: each seat still in it, with its card.
Cut = tuple[tuple[int, Card], ...]


@dataclass(frozen=True, slots=True)
class Started:
    dealer: int
    cuts: tuple[Cut, ...] = ()
    # Set only where a written game is taken up part-way.
    scores: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Dealt:
    hands: tuple[Cards, ...]
    crib: Cards


@dataclass(frozen=True, slots=True)
class Threw:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Turned:
    card: Card


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class SaidGo:
    seat: int


@dataclass(frozen=True, slots=True)
class CountEnded:
    """The count is back at 0."""


@dataclass(frozen=True, slots=True)
class Shown:
    seat: int
    cards: Cards
    crib: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    points: int | None


@dataclass(frozen=True, slots=True)
class Pegged:
    seat: int
    points: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class DealEnded:
    """The crib is counted, and the deal passes left."""


@dataclass(frozen=True, slots=True)
class Ended:
    """`seat` pegged out, or quit. Any `others` forfeited with it."""

    how: Ending
    seat: int
    others: tuple[int, ...] = ()


# What everyone at the table sees and hears during a deal.
OpenEvent = Turned | Played | SaidGo | CountEnded | Shown | Claimed | Called | Pegged
Event = Started | Dealt | Threw | OpenEvent | DealEnded | Ended
