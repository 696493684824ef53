"""What can be said for one choice over another. Each can be checked from the chooser's own view.

`better` and `worse` always refer to the two choices that are being compared.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.pegging import Peg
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
class ScoresNow:
    """The better card scores more as it is laid."""

    better: Peg
    worse: Peg
    pegs_out: bool


class Opening(NamedTuple):
    """What one rank would make for the next player, and the cards of it that they could be holding."""

    rank: int
    cards: int
    makes: Peg


@dataclass(frozen=True, slots=True)
class LetsThemScore:
    """The worse card leaves more open. With `to_win`, only the replies that peg out are listed."""

    better: tuple[Opening, ...]
    worse: tuple[Opening, ...]
    to_win: bool = False
    # What the worse card makes, if that is more than the better one does.
    bait: Peg | None = None


@dataclass(frozen=True, slots=True)
class SetsUp:
    """After the better card and a reply of any of these ranks, `answer` scores `makes`."""

    replies: tuple[int, ...]
    answer: Card
    makes: Peg


@dataclass(frozen=True, slots=True)
class RunsOn:
    """If the opponent says go to the better card, the chooser lays these too, and this is what each makes."""

    laid: tuple[tuple[Card, Peg], ...] = ()

    @property
    def points(self) -> int:
        return sum(makes.points for _, makes in self.laid)


@dataclass(frozen=True, slots=True)
class PressesForGo:
    """Of the cards that the next player could be holding, fewer fit after the better card."""

    count: int
    better: int
    worse: int


@dataclass(frozen=True, slots=True)
class StaysIn:
    """Of the replies that could come, fewer leave the chooser with no card that fits."""

    better: int
    worse: int


@dataclass(frozen=True, slots=True)
class PlaysAlone:
    """Nobody else can play, so the order is all that matters. The points include any go or last card."""

    order: Cards
    better: int
    worse: int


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


PlayFact = ScoresNow | LetsThemScore | SetsUp | RunsOn | PressesForGo | StaysIn | PlaysAlone
ThrowFact = KeepsMore | WrongSuit | CutsHelp | FeedsCrib | PegsBetter | MoreRanks | EitherCountsOut
Fact = Race | PlayFact | ThrowFact


class Weighed(NamedTuple):
    """A fact, and about how many points of the difference it accounts for."""

    points: float
    fact: Fact
