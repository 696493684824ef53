"""What two people played away from the bot: a tally on paper, and games on a real board."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.model.refusal import DetailedRefusal, Refusal, Refused
from engine.board_score import read_number
from engine.errors import BadScore
from engine.events import Ended, Ending
from engine.result import Result, judge
from engine.rules import STANDARD

MOST_WINS = 99_999
# How many entries one player may send another in a day, without any being confirmed.
UNCONFIRMED_A_DAY = 5
# To someone whom they have never played: one, and a correction.
UNCONFIRMED_TO_A_STRANGER = 2

_NOTHING = ("", "-", "none")


@dataclass(frozen=True, slots=True)
class PaperTally:
    """From one player's side."""

    wins: int
    losses: int
    skunks_given: int
    skunks_taken: int

    @property
    def games(self) -> int:
        return self.wins + self.losses

    def turned(self) -> "PaperTally":
        return PaperTally(self.losses, self.wins, self.skunks_taken, self.skunks_given)


@dataclass(frozen=True, slots=True)
class BoardGame:
    """A standard game on a real board, from one player's side."""

    mine: int
    theirs: int

    @property
    def result(self) -> Result:
        """The player is side 0."""
        return judge(STANDARD, (self.mine, self.theirs), Ended(Ending.WON, int(self.theirs > self.mine)))

    def turned(self) -> "BoardGame":
        return BoardGame(self.theirs, self.mine)


# What one of a pair enters, for the other to confirm.
HistoryEntry = PaperTally | BoardGame


class HistoryRefusal(Refusal, Enum):
    NOT_THEIR_SCORE = auto()
    EMPTY_TALLY = auto()
    TOO_MANY_WINS = auto()
    SAME_TALLY = auto()
    NO_TALLY = auto()
    NO_BOARD_GAME = auto()
    CARD_IS_OLD = auto()
    STRANGER_ELSEWHERE = auto()
    CANNOT_REACH = auto()


class NotACount(DetailedRefusal):
    typed: str


class MoreSkunksThanWins(DetailedRefusal):
    skunks: int
    wins: int


class EnoughUnconfirmed(DetailedRefusal):
    again_at: int


def typed_tally(wins: str, losses: str, skunks_given: str, skunks_taken: str) -> PaperTally:
    tally = PaperTally(*map(_count, (wins, losses, skunks_given, skunks_taken)))
    if max(tally.wins, tally.losses) > MOST_WINS:
        raise Refused(HistoryRefusal.TOO_MANY_WINS)
    for side in (tally, tally.turned()):
        if side.skunks_given > side.wins:
            raise Refused(MoreSkunksThanWins(side.skunks_given, side.wins))
    if not tally.games:
        raise Refused(HistoryRefusal.EMPTY_TALLY)
    return tally


def _count(typed: str) -> int:
    try:
        return 0 if typed.casefold() in _NOTHING else read_number(typed)
    except BadScore:
        raise Refused(NotACount(typed)) from None
