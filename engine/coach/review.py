"""Going over a finished game. docs/coach.md gives the formulas."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.coach.advice import options
from engine.coach.habits import Habit, habit_of
from engine.coach.marks import Grade, Mark, mark, runner_up
from engine.coach.reasons import Explanation, explain
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.events import Claimed, Ending, Pegged, Played, Reason, Shown, Threw
from engine.game import Game
from engine.result import Result
from engine.scoring import count_hand
from engine.state import State, evolve
from engine.views import SeatView, TableView

COSTLIEST = 3
# Raise this when the marks or the expert's figures change, so that stored reviews are worked out again.
EDITION = 3


@dataclass(frozen=True, slots=True)
class Decision:
    seat: int
    prompt: int
    deal: int
    chosen: Option
    best: Option
    # Kept only where the choice was not sound, and so can be tried again.
    options: tuple[Option, ...] = ()
    by_points: bool = False
    runner_up: Option | None = None
    # False if every choice was sound. Then it says nothing about the player.
    mattered: bool = True
    # What sort of slip it was, if it was one and has a plain reason.
    habit: Habit | None = None

    @property
    def is_throw(self) -> bool:
        return self.chosen.is_throw

    @property
    def mark(self) -> Mark:
        return Mark(self.best, self.chosen, self.is_throw, self.by_points)

    @property
    def cost(self) -> float:
        return self.mark.cost

    @property
    def accuracy(self) -> float:
        return self.mark.accuracy

    def explained(self, view: SeatView) -> Explanation:
        """The best choice against the one made, or against the next best if they are the same."""
        other = self.runner_up if self.mark.grade is Grade.BEST else None
        return explain(view, self.best, other or self.chosen)


class Account(NamedTuple):
    """In whole percent: how an even game became a win (100) or a loss (0). The play goes by side."""

    luck: int
    my_play: int
    their_play: int
    result: int


@dataclass(frozen=True, slots=True)
class Review:
    """Every decision that had more than one rank to choose from, by every player, in order."""

    decisions: tuple[Decision, ...]
    # A side, and a seat.
    winner: int
    quitter: int | None = None
    edition: int = 1
    sides: int = 2

    def won(self, seat: int) -> bool:
        return seat % self.sides == self.winner

    def of(self, seat: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.seat == seat]

    def accuracy(self, seat: int, *, throws: bool | None = None) -> float | None:
        """Of throws if `throws`, of the play if it is False, or of both. None with nothing to judge."""
        marks = [each.accuracy for each in self.of(seat) if each.mattered and throws in (None, each.is_throw)]
        return fmean(marks) if marks else None

    def grades(self, seat: int) -> Counter[Grade]:
        return Counter(each.mark.grade for each in self.of(seat) if each.mattered)

    def costliest(self, seat: int) -> list[Decision]:
        """The worst grade first, and within it whatever did most to lose the game."""
        unsound = [each for each in self.of(seat) if not each.mark.sound]
        unsound.sort(key=lambda each: (each.mark.grade, round(each.cost, 2), each.mark.loss), reverse=True)
        return unsound[:COSTLIEST]

    def points_given_away(self, seat: int) -> float:
        """The expected points that this seat lost, in all, by its choices that were not sound."""
        return sum(max(0, each.mark.points) for each in self.of(seat) if not each.mark.sound)

    def account(self, seat: int) -> Account:
        given = [self._given_away(side) for side in range(self.sides)]
        ours = given.pop(seat % self.sides)
        # What a rival gives away is shared among the other sides.
        mine, theirs = round(100 * ours), round(100 * fmean(given))
        result = 100 * self.won(seat)
        return Account(result - round(100 / self.sides) + mine - theirs, -mine, theirs, result)

    def _given_away(self, side: int) -> float:
        decisions = [each for each in self.decisions if each.seat % self.sides == side]
        given = sum(decision.cost for decision in decisions)
        if self.quitter is None or self.quitter % self.sides != side:
            return given
        # Quitting gives away whatever chance was left.
        return given + (decisions[-1].chosen.win_chance if decisions else 1 / self.sides)


def miscounted(table: TableView, seat: int) -> int:
    """Under muggins: the points that a seat left unclaimed, and those that its opponent took from it."""
    lost = 0
    for deal in table.deals:
        for shown, claim in zip(deal.every(Shown), deal.every(Claimed), strict=False):
            went_out = deal is table.deal and table.scores[table.rules.side_of(seat)] == table.rules.target
            if claim.seat == seat and not (went_out and claim is deal.every(Claimed)[-1]):
                lost += max(0, count_hand(shown.cards, deal.starter, crib=shown.crib).total - claim.points)
        taken = (peg for peg in deal.every(Pegged) if peg.reason is Reason.MUGGINS)
        lost += sum(peg.points for peg in taken if peg.seat == table.rules.left_of(seat))
    return lost


def reviewable(result: Result | None) -> bool:
    return result is not None and result.winner is not None


def check_reviewable(game: Game) -> None:
    if game.result is None:
        raise CribbageError("the game is not finished")
    if game.result.winner is None:
        raise CribbageError("the game had no winner")


def review_game(game: Game) -> Review:
    check_reviewable(game)
    assert game.result is not None
    assert game.result.winner is not None
    decisions = (
        judge(view, move) for view, move in turns(game) if len({card.rank for card in view.playable}) != 1
    )
    quitter = None if game.result.how is Ending.WON else game.result.seat
    return Review(tuple(decisions), game.result.winner, quitter, EDITION, game.rules.sides)


def turns(game: Game) -> Iterator[tuple[SeatView, Threw | Played]]:
    """Each move, with what its player could see when they made it."""
    state = State.before_start(game.rules)
    for event in game.events:
        if isinstance(event, Threw | Played):
            yield state.seat_view(event.seat), event
        state = evolve(state, event)


def view_of(game: Game, decision: Decision) -> SeatView:
    return next(
        view for view, _ in turns(game) if (view.seat, view.prompt) == (decision.seat, decision.prompt)
    )


def judge(view: SeatView, move: Threw | Played) -> Decision:
    found = options(view)
    cards = set(move.cards) if isinstance(move, Threw) else {move.card}
    chosen = next(option for option in found if set(option.cards) == cards)
    marked = mark(view, found[0], chosen)
    return Decision(
        view.seat,
        view.prompt,
        view.table.deal.number,
        chosen,
        found[0],
        options=() if marked.sound else tuple(found),
        by_points=marked.by_points,
        runner_up=runner_up(found),
        mattered=not all(mark(view, found[0], option).sound for option in reversed(found)),
        habit=None if marked.sound else habit_of(explain(view, found[0], chosen)),
    )
