"""Practice questions. Each follows from its seed."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.actions import TurnStarter
from engine.cards import PACK, Card, Cards
from engine.coach.advice import options
from engine.coach.marks import IN_DOUBT, Grade, Mark, mark, runner_up
from engine.coach.reasons import Explanation, explain
from engine.computer import club
from engine.computer.option import Option
from engine.events import Started
from engine.game import Game
from engine.rules import STANDARD
from engine.scoring import count_hand
from engine.shuffle import SECRET_BYTES, deal_pack
from engine.views import Phase, SeatView

_EARLY, _LATE = range(40), range(106, 120)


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

    def option(self, cards: Cards) -> Option | None:
        return next((option for option in self.options if set(option.cards) == set(cards)), None)

    def mark(self, tried: Option) -> Mark:
        return mark(self.view, self.options[0], tried)

    def explained(self, tried: Option) -> Explanation:
        """The best choice against the one tried, or against the next best if they are the same."""
        other = runner_up(self.options) if self.mark(tried).grade is Grade.BEST else None
        return explain(self.view, self.options[0], other or tried)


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


# Cached, because each tap on a question finds its puzzle again from the seed.
@lru_cache(maxsize=64)
def pegging_drill(seed: int) -> Puzzle:
    """A turn in the play, early in a game, with a clear best card and a plain reason for it."""

    def is_suitable(puzzle: Puzzle) -> bool:
        why = puzzle.explained(puzzle.options[0])
        return not (why.close or why.diffuse)

    return _search(Random(seed), _EARLY, Phase.PLAY, is_suitable)


@lru_cache(maxsize=64)
def endgame_drill(seed: int) -> Puzzle:
    """A throw or a card with both sides near home, and the game in doubt."""

    def is_suitable(puzzle: Puzzle) -> bool:
        why = puzzle.explained(puzzle.options[0])
        return IN_DOUBT <= puzzle.options[0].win_chance <= 1 - IN_DOUBT and not (why.close or why.diffuse)

    chance = Random(seed)
    return _search(chance, _LATE, chance.choice([Phase.THROW, Phase.PLAY]), is_suitable)


def _search(chance: Random, scores: range, phase: Phase, is_suitable: Callable[[Puzzle], bool]) -> Puzzle:
    """Deal until a position is suitable. About one in five is, so this soon ends."""
    while True:
        if views := [view for view in _choices_in_a_deal(chance, scores) if view.table.phase is phase]:
            view = chance.choice(views)
            if is_suitable(puzzle := Puzzle(view, tuple(options(view)))):
                return puzzle


def _choices_in_a_deal(chance: Random, scores: range) -> list[SeatView]:
    """Those that the first seat meets, when two club players play one deal from random scores."""
    started = Started(chance.randrange(2), scores=tuple(chance.choices(scores, k=2)))
    cards, starter = deal_pack(chance.randbytes(SECRET_BYTES), STANDARD, 1, started.dealer)
    game, views = Game.restore(STANDARD, [started]).after(started.dealer, cards), []
    while game.state.phase not in (Phase.DEAL, Phase.OVER):
        view = game.seat_view(game.state.waiting[0])
        if view.table.phase is Phase.STARTER:
            game = game.after(view.seat, TurnStarter(starter))
            continue
        if view.seat == 0 and len({card.rank for card in view.playable}) != 1:
            views.append(view)
        game = game.after(view.seat, club.choose(view))
    return views
