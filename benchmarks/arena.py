"""Duplicate games between two players: each set of packs is played twice, with the seats swapped.

A player is a level (`expert`), or a command that speaks the engine protocol (`cribbage engine`).
"""

import json
import math
import os
import shlex
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import get_context
from random import Random

import typer
from rich.progress import track

from engine.actions import Play, Throw
from engine.cards import parse_cards
from engine.computer import Level, choose
from engine.computer.expert.tables import load_tables
from engine.events import Played, Started
from engine.game import Game
from engine.rules import RULES, STANDARD
from engine.views import Phase


class Engine:
    """A player in another process."""

    def __init__(self, command):
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)

    def __call__(self, view, _chance):
        deal, scores = view.table.deal, view.table.scores
        request = {"op": "discard", "hand": list(map(str, view.hand)), "dealer": view.own_crib}
        request["scores"] = [scores[view.seat], scores[1 - view.seat]]
        if view.table.phase is Phase.PLAY:
            history = [[int(played.seat != view.seat), str(played.card)] for played in deal.every(Played)]
            request |= {
                "op": "play",
                "discards": list(map(str, view.thrown)),
                "starter": str(deal.starter),
                "history": history,
            }
        print(json.dumps(request), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        if "error" in answer:
            raise RuntimeError(f"{request}: {answer['error']}")
        return (
            Play(*parse_cards(answer["play"]))
            if "play" in answer
            else Throw(parse_cards(" ".join(answer["discard"])))
        )


def at_random(view, chance):
    if view.table.phase is Phase.THROW:
        return Throw(tuple(chance.sample(view.hand, view.table.rules.thrown)))
    return Play(chance.choice(view.playable))


@cache
def player(name):
    found = (
        at_random
        if name == "random"
        else partial(choose, Level(name))
        if name in list(Level)
        else Engine(name)
    )
    # One deal off the record, so that compiling and loading are not timed as thinking.
    play(Game.start(STANDARD, bytes(32), 0), [found, found], Tally(), 0, one_deal=True)
    return found


@dataclass
class Tally:
    """One pair of games. Results are from the first player's side, and times go by player."""

    wins: list = field(default_factory=list)
    first_dealer_wins: list = field(default_factory=list)
    deal_points: list = field(default_factory=list)
    seconds: tuple = field(default_factory=lambda: ([], []))


def play(game, players, tally, first_side, *, one_deal=False):
    """The first player has every seat of `first_side`, and the second all the rest."""
    chance = Random(game.secret)
    while not game.result and not (one_deal and len(game.state.deals) > 1):
        seat = game.state.waiting[0]
        who, view = int(game.rules.side_of(seat) != first_side), game.seat_view(seat)
        if len({card.rank for card in view.playable}) == 1:
            # A forced card is no decision, so nobody is asked or timed.
            game = game.after(seat, Play(view.playable[0]))
            continue
        started = time.perf_counter()
        action = players[who](view, chance)
        tally.seconds[who].append(time.perf_counter() - started)
        game = game.after(seat, action)
    return game


def play_pair(names, rules, lowest_score, seed):
    players, tally, chance = [player(name) for name in names], Tally(), Random(seed)
    game = Game.start(RULES[rules], chance.randbytes(32), dealer=0)
    if lowest_score is not None:
        dealer = chance.randrange(lowest_score, 121)
        scores = (dealer, min(120, max(0, dealer + round(chance.gauss(4, 10)))))
        game = Game.restore(STANDARD, [Started(0, scores=scores), *game.events[1:]], game.secret)
    # A player against itself would only play the same game again.
    for side in range(1 if names[0] == names[1] else game.rules.sides):
        state = play(game, players, tally, side, one_deal=lowest_score is not None).state
        if state.result is None:
            # Seat 1 deals next.
            dealers_chance = float(load_tables().board[state.scores[1], state.scores[0]])
            tally.wins.append(dealers_chance if side == 1 else 1 - dealers_chance)
            continue
        tally.wins.append(state.result.winner == side)
        tally.first_dealer_wins.append(state.result.winner == 0)
        # Only deals that start too far back to be cut short, since those that finish late run low.
        for before, deal in zip([(0, 0), *(deal.scores for deal in state.deals)], state.deals, strict=False):
            if max(before) < 85 and rules == STANDARD.name:
                tally.deal_points.append(
                    [deal.scores[seat] - before[seat] for seat in (deal.dealer, 1 - deal.dealer)]
                )
    return tally


def interval(values, digits=1):
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{100 * statistics.fmean(values):.{digits}f}% ±{100 * margin:.{digits}f}"


def report(names, tallies, single_deals):
    wins = [statistics.fmean(tally.wins) for tally in tallies]
    if single_deals:
        print(f"{names[0]} gains {interval([win - 0.5 for win in wins], 3)} a deal, over {len(wins)} pairs")
    else:
        if names[0] != names[1]:
            print(f"{names[0]} wins {interval(wins)} against {names[1]}, over {len(wins)} pairs")
        print(
            "the first dealer wins", interval([statistics.fmean(each.first_dealer_wins) for each in tallies])
        )
        if points := [deal for tally in tallies for deal in tally.deal_points]:
            dealer, pone = map(statistics.fmean, zip(*points, strict=True))
            print(f"points a deal: dealer {dealer:.2f}, pone {pone:.2f}")
    for who, name in enumerate(names):
        times = sorted(1000 * each for tally in tallies for each in tally.seconds[who])
        print(
            f"{name}: {statistics.fmean(times):.2f} ms a decision, p99 {times[int(0.99 * len(times))]:.1f} ms"
        )


def main(
    first: str,
    second: str,
    pairs: int = typer.Option(500, min=2),
    seed: int = typer.Option(0, help="Tune on some seeds, and report on others."),
    rules: str = typer.Option("standard", help="Other rules are for levels only, and for `random`."),
    deals_from: int | None = typer.Option(
        None,
        help="Play single deals, from scores of about this or more, and compare win chances after them.",
    ),
    workers: int = os.cpu_count() or 1,
):
    names, seeds = (first, second), [f"{seed} {pair}" for pair in range(pairs)]
    # The workers fill the cores between them, so BLAS is given no threads of its own.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        results = pool.map(partial(play_pair, names, rules, deals_from), seeds, chunksize=5)
        report(names, list(track(results, "Playing", total=pairs)), deals_from is not None)


if __name__ == "__main__":
    typer.run(main)
