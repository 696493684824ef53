"""Grading a choice against the best one. docs/coach.md gives the formula."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from engine.coach.prospects import END_IN_SIGHT, needs, sure_to_go_out
from engine.computer.option import Option
from engine.views import Phase, SeatView

# Losses are in win chance. This is about what a point is worth in an even game.
POINT = 0.02
# A choice this near the best is as good as the best, for all that the model can tell.
NEAR_EQUAL = 0.01
MISTAKE_OVER, BLUNDER_OVER = 0.03, 0.08
# In points. A card's figures rest on a guess at how the opponent plays, so it has this allowance too.
NEAR_EQUAL_PEGGING = 0.75
# Each time that this much more is lost, a decision's accuracy halves.
HALVING = 0.01
# The game is in doubt while each side has at least this chance.
IN_DOUBT = 0.1
_CERTAIN = 0.9999


class Grade(IntEnum):
    BEST = auto()
    CLOSE = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    best: Option
    chosen: Option
    is_throw: bool
    # Whether points count as well as win chance.
    by_points: bool

    @property
    def cost(self) -> float:
        return self.best.win_chance - self.chosen.win_chance

    @property
    def points(self) -> float:
        """Negative if the best choice gives points up."""
        return self.best.points - self.chosen.points

    @property
    def in_points(self) -> bool:
        """Whether it is the points, and not the win chance, that make the loss."""
        return self.by_points and POINT * self.points > self.cost

    @property
    def risks_a_sure_win(self) -> bool:
        return not self.is_throw and self.best.win_chance >= _CERTAIN > self.chosen.win_chance

    @property
    def loss(self) -> float:
        points_lost = self.points if self.by_points else 0.0
        return max(0, self.cost, POINT * points_lost)

    @property
    def grade(self) -> Grade:
        if self.loss > MISTAKE_OVER:
            return Grade.BLUNDER if self.loss > BLUNDER_OVER else Grade.MISTAKE
        passed_up_a_win = self.best.win_chance >= _CERTAIN and self.cost > NEAR_EQUAL
        guesswork = not (self.is_throw or passed_up_a_win)
        if self.loss > NEAR_EQUAL and not (guesswork and self.points <= NEAR_EQUAL_PEGGING):
            return Grade.INACCURACY
        return Grade.BEST if same_ranks(self.best, self.chosen) else Grade.CLOSE

    @property
    def sound(self) -> bool:
        return self.grade <= Grade.CLOSE

    @property
    def accuracy(self) -> float:
        return 100 if self.sound else float(100 * 0.5 ** ((self.loss - NEAR_EQUAL) / HALVING))


def mark(view: SeatView, best: Option, chosen: Option) -> Mark:
    return Mark(best, chosen, view.table.phase is Phase.THROW, _by_points(view, best, chosen))


def _by_points(view: SeatView, best: Option, chosen: Option) -> bool:
    """Whether to mark by points too, as where the game is so lopsided that win chance hardly moves."""
    close_finish = max(needs(view)) <= END_IN_SIGHT
    if close_finish or IN_DOUBT <= best.win_chance <= 1 - IN_DOUBT:
        return False
    # Points past the game hole are worth nothing.
    return not sure_to_go_out(view, chosen.cards)


def same_ranks(one: Option, other: Option) -> bool:
    return sorted(card.rank for card in one.cards) == sorted(card.rank for card in other.cards)


def runner_up(options: Sequence[Option]) -> Option | None:
    """The best choice that is not just the first one in other suits."""
    return next((option for option in options if not same_ranks(option, options[0])), None)
