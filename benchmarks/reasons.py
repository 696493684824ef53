"""How often the coach can say why a card was wrong, in games between club players."""

import statistics
import time
from collections import Counter
from random import Random

import typer
from rich.progress import track

from bot.render.coach.reasons import reason
from bot.render.parts import drawn_form
from engine.coach.advice import is_forced, options
from engine.coach.marks import mark
from engine.coach.reasons import compare, explain
from engine.coach.review import review_game, turns
from engine.coach.stories import FAITHFUL, Story
from engine.computer import Level, choose
from engine.computer.expert.warm import warm_up
from engine.game import Game
from engine.rules import RULES


def club_game(rules, seed):
    chance = Random(seed)
    game = Game.start(rules, chance.randbytes(32))
    while not game.result:
        seat = game.state.waiting[0]
        game = game.after(seat, choose(Level.CLUB, game.seat_view(seat), chance))
    return game


def measures(why):
    """Which tests a reason passes. One that says "many small things" passes none."""
    told = [] if why.diffuse else [each for each in why.told if isinstance(each, Story)]
    compared = compare(why.view, why.mark)
    rest = [pair for pair in compared.pairs if not any(compared.names(story, pair) for story in told)]
    left = sum(pair.weight * pair.gain for pair in rest)
    return {
        "specific": bool(told),
        "faithful": bool(told) and left <= (1 - FAITHFUL) * compared.difference,
        "the points named make half of the difference": sum(story.credit for story in told) >= FAITHFUL,
        "drawn": why.example is not None,
        "with an inference": why.inferred is not None,
        "with that inference told": why.inferred in why.told,
    }


def slips(game):
    """The reason for each card that was an inaccuracy or worse."""
    for view, move in turns(game):
        if view.playable and not is_forced(view):
            found = options(view)
            chosen = next(option for option in found if option.cards == (move.card,))
            if not mark(view, found[0], chosen).sound:
                yield explain(view, found[0], chosen)


def main(games: int = 200, timed: int = 20, first_seed: int = 10_000, rules: str = "standard"):
    """Measure the reasons in every game, and time the whole review of the first few."""
    warm_up()
    passed, words, seconds = Counter(), [], []
    for number in track(range(games), "Reviewing"):
        game = club_game(RULES[rules], first_seed + number)
        if number < timed:
            started = time.process_time()
            review_game(game)
            seconds.append(time.process_time() - started)
        for why in slips(game):
            passed.update({name: int(passes) for name, passes in measures(why).items()})
            words.append(len(drawn_form(reason(why)).split()))
    print(f"{len(words)} cards in {games} games")
    for name, times in passed.items():
        print(f"{name}: {times} ({times / len(words):.1%})")
    print(f"words: median {statistics.median(words):.0f}, most {max(words)}")
    print(f"processor seconds for a review: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    typer.run(main)
