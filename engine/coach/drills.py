"""Practice questions. Each follows from its seed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from engine.actions import TurnStarter
from engine.cards import PACK, Card, Cards
from engine.coach.advice import options, rank_throws, view_to_throw
from engine.coach.habits import THROWING, Habit, habit_of
from engine.coach.marks import IN_DOUBT, Grade, Mark, mark, runner_up
from engine.coach.reasons import Explanation, explain
from engine.computer import club
from engine.computer.option import Option
from engine.events import Started
from engine.game import Game
from engine.pegging import peg_cards
from engine.positions import throw_view
from engine.rules import STANDARD
from engine.scoring import count_hand
from engine.shuffle import SECRET_BYTES, deal_pack
from engine.views import Phase, SeatView

_EARLY, _LATE = range(40), range(106, 120)
# How many choices are explained, at most, in looking for one that shows a habit.
_MOST_TRIES = 40
# Only a choice that is among this many of the best is tempting.
_TEMPTING = 4
_MOST_HIDDEN = 2


class CountDrill(NamedTuple):
    hand: Cards
    starter: Card
    crib: bool


class ThrowDrill(NamedTuple):
    hand: Cards
    dealing: bool


class Puzzle(NamedTuple):
    """A position to find the best choice in. The options are best first."""

    view: SeatView
    options: tuple[Option, ...]
    # The wrong choice that it is there to teach about, such as the one that was made in the game.
    tempting: Option | None = None

    def option(self, cards: Cards) -> Option | None:
        return next((option for option in self.options if set(option.cards) == set(cards)), None)

    def mark(self, tried: Option) -> Mark:
        return mark(self.view, self.options[0], tried)

    def explained(self, tried: Option) -> Explanation:
        """The best against a wrong try. After a right one, against the tempting choice or the next best."""
        marked = self.mark(tried)
        instead = self.tempting or (runner_up(self.options) if marked.grade is Grade.BEST else None)
        return explain(self.view, self.options[0], instead if instead and marked.sound else tried)

    def near_miss(self, tried: Option) -> Explanation | None:
        """The best against a close try, which `explained` passes over for the tempting choice."""
        close = self.tempting and self.mark(tried).grade is Grade.CLOSE
        return explain(self.view, self.options[0], tried) if close else None


def count_drill(seed: int) -> CountDrill:
    """The best of a few random hands, since most have too little in them to be worth counting."""
    chance = Random(seed)
    crib = chance.random() < 0.25
    draws = [chance.sample(PACK, 5) for _ in range(4)]
    *hand, starter = max(draws, key=lambda cards: count_hand(cards[:4], cards[4]).total)
    return CountDrill(tuple(sorted(hand)), starter, crib)


def throw_drill(seed: int) -> ThrowDrill:
    chance = Random(seed)
    return ThrowDrill(tuple(sorted(chance.sample(PACK, 6))), chance.random() < 0.5)


def throw_puzzle(seed: int) -> Puzzle:
    hand, dealing = throw_drill(seed)
    return Puzzle(view_to_throw(hand, dealing=dealing), tuple(rank_throws(hand, dealing=dealing)))


# Cached, because each tap on a question finds its puzzle again from the seed.
@lru_cache(maxsize=64)
def pegging_drill(seed: int) -> Puzzle:
    """A turn in the play, early in a game, with a clear best card and a plain reason for it."""
    return next(filter(_is_plain, _puzzles(Random(seed), _EARLY, Phase.PLAY)))


@lru_cache(maxsize=64)
def endgame_drill(seed: int) -> Puzzle:
    """A throw or a card with both sides near home, and the game in doubt."""
    chance = Random(seed)
    return next(filter(_is_plain, _puzzles(chance, _LATE, chance.choice([Phase.THROW, Phase.PLAY]))))


def _is_plain(puzzle: Puzzle) -> bool:
    second = runner_up(puzzle.options)
    return second is not None and not puzzle.mark(second).sound and not puzzle.explained(second).diffuse


def habit_seed(seed: int, habit: Habit) -> int:
    """A seed for `habit_drill`, which also says what habit it is to drill."""
    return seed - seed % len(Habit) + list(Habit).index(habit)


@lru_cache(maxsize=64)
def habit_drill(seed: int) -> Puzzle:
    """A position in which the habit is a way to go wrong. If none soon turns up, any trap will do."""
    habit = list(Habit)[seed % len(Habit)]
    scores = _LATE if habit is Habit.FORGETS_SCORE else _EARLY
    puzzles = _puzzles(Random(seed), scores, Phase.THROW if habit in THROWING else Phase.PLAY)
    traps = (
        puzzle._replace(tempting=option)
        for puzzle in puzzles
        for option in puzzle.options[1:_TEMPTING]
        if _may_show(habit, puzzle, option)
    )
    for trap in islice(traps, _MOST_TRIES):
        if habit_of(trap.explained(trap.options[0])) is habit:
            return trap
    return next(traps)


def _may_show(habit: Habit, puzzle: Puzzle, option: Option) -> bool:
    """Explaining a card is slow, so a choice is first passed over on what can be seen at a glance."""
    marked, table = puzzle.mark(option), puzzle.view.table
    if marked.sound or marked.is_throw:
        return not marked.sound
    better, worse = (peg_cards(table.deal.pile + each.cards).points for each in (marked.best, option))
    # Each hidden card multiplies the hands that there are to go through.
    quick = table.holding[1 - puzzle.view.seat] <= _MOST_HIDDEN
    match habit:
        case Habit.FORGETS_SCORE:
            return marked.points <= 0
        case Habit.PASSES_POINTS:
            return better > worse
        case Habit.TAKES_BAIT:
            return better < worse
        case Habit.LEADS_INTO_FIFTEENS:
            return quick and not table.deal.pile
    return quick and better == worse


def _puzzles(chance: Random, scores: range, phase: Phase) -> Iterator[Puzzle]:
    """Endless positions in which the game is in doubt."""
    while True:
        if phase is Phase.THROW:
            hand, (mine, theirs) = tuple(chance.sample(PACK, STANDARD.dealt)), chance.choices(scores, k=2)
            views = [throw_view(hand, dealer=chance.random() < 0.5, scores=(mine, theirs))]
        else:
            views = _choices_in_a_deal(chance, scores)
        for view in chance.sample(views, len(views)):
            found = tuple(options(view))
            if IN_DOUBT <= found[0].win_chance <= 1 - IN_DOUBT:
                yield Puzzle(view, found)


def _choices_in_a_deal(chance: Random, scores: range) -> list[SeatView]:
    """The choices of a card, when two club players play one deal from random scores."""
    started = Started(chance.randrange(2), scores=tuple(chance.choices(scores, k=2)))
    cards, starter = deal_pack(chance.randbytes(SECRET_BYTES), STANDARD, 1, started.dealer)
    game, views = Game.restore(STANDARD, [started]).after(started.dealer, cards), []
    while game.state.phase not in (Phase.DEAL, Phase.OVER):
        view = game.seat_view(game.state.waiting[0])
        if view.table.phase is Phase.STARTER:
            game = game.after(view.seat, TurnStarter(starter))
            continue
        if len({card.rank for card in view.playable}) > 1:
            views.append(view)
        game = game.after(view.seat, club.choose(view))
    return views
