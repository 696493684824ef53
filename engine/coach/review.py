"""Going over a finished game. docs/coach.md gives the formulas."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from engine.coach.advice import options
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.events import Ending, Played, Threw
from engine.game import Game
from engine.rules import STANDARD, Rules
from engine.state import State, evolve
from engine.views import SeatView

# In win chance. A choice this near the best is as good as the best.
NEAR_EQUAL = 0.005
# Each time that this much more is given away, a decision's accuracy halves.
HALVING = 0.02
COSTLIEST = 3


@dataclass(frozen=True, slots=True)
class Decision:
    seat: int
    prompt: int
    deal: int
    chosen: Option
    best: Option
    # Kept only for mistakes, which can be tried again.
    options: tuple[Option, ...] = ()

    @property
    def is_throw(self) -> bool:
        return len(self.chosen.cards) > 1

    @property
    def cost(self) -> float:
        return self.best.win_chance - self.chosen.win_chance

    @property
    def accuracy(self) -> float:
        return float(100 * 0.5 ** (max(0, self.cost - NEAR_EQUAL) / HALVING))


class Account(NamedTuple):
    """In whole percent: how an even game became a win (100) or a loss (0)."""

    luck: int
    my_play: int
    their_play: int
    result: int


@dataclass(frozen=True, slots=True)
class Review:
    """Every decision that had more than one rank to choose from, by both players, in order."""

    decisions: tuple[Decision, ...]
    winner: int
    quitter: int | None = None

    def of(self, seat: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.seat == seat]

    def accuracy(self, seat: int, *, throws: bool | None = None) -> float | None:
        """For throws, for the play, or for both. None if there was nothing to judge."""
        marks = [each.accuracy for each in self.of(seat) if throws in (None, each.is_throw)]
        return fmean(marks) if marks else None

    def costliest(self, seat: int) -> list[Decision]:
        mistakes = [decision for decision in self.of(seat) if decision.cost > NEAR_EQUAL]
        return sorted(mistakes, key=lambda decision: -decision.cost)[:COSTLIEST]

    def account(self, seat: int) -> Account:
        mine, theirs = (round(100 * self._given_away(each)) for each in (seat, 1 - seat))
        result = 100 * (self.winner == seat)
        return Account(result - 50 + mine - theirs, -mine, theirs, result)

    def _given_away(self, seat: int) -> float:
        decisions = self.of(seat)
        # Quitting gives away whatever chance was left.
        left = (decisions[-1].chosen.win_chance if decisions else 0.5) if seat == self.quitter else 0
        return left + sum(decision.cost for decision in decisions)


def reviewable(rules: Rules) -> bool:
    return rules == STANDARD


def check_reviewable(game: Game) -> None:
    if not reviewable(game.rules):
        kind = game.rules.kind.replace("+", " with ")
        raise CribbageError(f"only two-player standard games can be reviewed, and this one is {kind}")
    if game.result is None:
        raise CribbageError("the game is not finished")
    if game.result.winner is None:
        raise CribbageError("the game had no result")


def review_game(game: Game) -> Review:
    check_reviewable(game)
    assert game.result is not None
    assert game.result.winner is not None
    decisions = (
        judge(view, move) for view, move in turns(game) if len({card.rank for card in view.playable}) != 1
    )
    quitter = None if game.result.how is Ending.WON else game.result.seat
    return Review(tuple(decisions), game.result.winner, quitter)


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
    mistake = found[0].win_chance - chosen.win_chance > NEAR_EQUAL
    return Decision(view.seat, view.prompt, view.table.deal.number, chosen, found[0], tuple(found) * mistake)
