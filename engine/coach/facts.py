"""What can be said for one throw over another. Each can be checked from the chooser's own view.

`better` and `worse` always refer to the two choices that are being compared.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Cards
from engine.scoring import Count


@dataclass(frozen=True, slots=True)
class Race:
    """Who needs what, where the score matters. `theirs` is the nearest rival's need."""

    mine: int
    theirs: int
    # None with more than two players, where the nearest rival need not be the first to count.
    count_first: bool | None
    # Known only in the play.
    in_hand: int | None = None


@dataclass(frozen=True, slots=True)
class KeepsMore:
    """The better throw keeps more before the cut. The rest is what it keeps and the worse one breaks."""

    better: Count
    worse: Count
    fifteens: tuple[Cards, ...] = ()
    pairs: tuple[int, ...] = ()
    run: tuple[int, ...] = ()
    flush: bool = False


@dataclass(frozen=True, slots=True)
class WrongSuit:
    """The worse throw breaks a flush that the same ranks in other suits, `instead`, would have kept."""

    instead: Cards


@dataclass(frozen=True, slots=True)
class CutsHelp:
    """How many of the possible cuts bring each hand to `total`. Every cut of `ranks` does for the better."""

    total: int
    better: int
    worse: int
    possible: int
    ranks: tuple[int, ...]
    counts_out: bool = False


class CribCards(Enum):
    """Why a throw is good for a crib."""

    FIVES = auto()
    FIFTEEN = auto()
    PAIR = auto()
    FIVE = auto()
    TOUCHING = auto()


@dataclass(frozen=True, slots=True)
class FeedsCrib:
    """The better throw gives more to its own crib, or the worse one more to the opponent's."""

    own: bool
    gift: CribCards | None
    points: float


@dataclass(frozen=True, slots=True)
class PegsBetter:
    """The cards that the better throw keeps average this much more in the play."""

    points: float
    # Whether more of them are low, which is to say under 5.
    lower: bool


@dataclass(frozen=True, slots=True)
class MoreRanks:
    """Near the game hole: how many different ranks each hand has to score or to duck with."""

    better: int
    worse: int


@dataclass(frozen=True, slots=True)
class EitherCountsOut:
    """Both hands reach the game hole on any cut, so only the play tells them apart."""

    ranks: MoreRanks | None = None


Fact = Race | KeepsMore | WrongSuit | CutsHelp | FeedsCrib | PegsBetter | MoreRanks | EitherCountsOut


class Weighed(NamedTuple):
    """A fact, and about how many points of the difference it accounts for."""

    points: float
    fact: Fact
