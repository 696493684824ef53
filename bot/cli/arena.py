"""Duplicate games between two players: each set of packs is played once from each side."""

import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import get_context
from random import Random
from signal import SIG_IGN, SIGINT, signal

from bot.cli.outside import OutsideEngine
from bot.render.words import counted
from engine.actions import Action, Play, Throw
from engine.computer import Level, choose
from engine.errors import CribbageError
from engine.events import Started
from engine.game import Game
from engine.rules import STANDARD, Rules
from engine.shuffle import SECRET_BYTES
from engine.views import Phase, SeatView

RANDOM = "random"
# A deal that starts from here may be cut short, and so is left out of the points a deal.
_LATE = 85

Chooser = Callable[[SeatView, Random], Action]


@dataclass(frozen=True, slots=True)
class Contest:
    # Each is a level, `random`, or a command that speaks the engine protocol.
    names: tuple[str, str]
    rules: Rules
    seed: int
    # If set, only one deal is played, from scores of about this or more.
    deals_from: int | None
    # Seconds that an engine has for each answer.
    timeout: float
    show_stderr: bool


@dataclass(slots=True)
class PairTally:
    """One set of packs. Results are from the first player's side, and times go by player."""

    wins: list[float] = field(default_factory=list)
    first_dealer_wins: list[bool] = field(default_factory=list)
    # The dealer's and the pone's.
    deal_points: list[tuple[int, int]] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))


def play_pairs(contest: Contest, pairs: int, workers: int) -> Iterator[PairTally]:
    if workers == 1:
        with ExitStack() as engines:
            yield from map(partial(_play_pair, contest, _players(contest, engines)), range(pairs))
        return
    # Ctrl-C is left to this process, which then ends the workers.
    with get_context("spawn").Pool(min(workers, pairs), signal, (SIGINT, SIG_IGN)) as pool:
        yield from pool.imap_unordered(partial(_play_in_worker, contest), range(pairs))


def figures(contest: Contest, tallies: Sequence[PairTally]) -> dict[str, object]:
    wins, margin = _mean_and_margin([statistics.fmean(tally.wins) for tally in tallies])
    return {
        "wins": round(wins, 6),
        "interval": round(margin, 6),
        "players": contest.names,
        "rules": contest.rules.name,
        "pairs": len(tallies),
        "seed": contest.seed,
        "ms": [round(statistics.fmean(_milliseconds(tallies, who)), 2) for who in range(2)],
    }


def report(contest: Contest, tallies: Sequence[PairTally]) -> Iterator[str]:
    (first, second), over = contest.names, f"over {counted(len(tallies), 'pair')}"
    wins = [statistics.fmean(tally.wins) for tally in tallies]
    if contest.deals_from is not None:
        yield f"{first} gains {_percent([win - 0.5 for win in wins], 3)} a deal on {second}, {over}"
    else:
        even = f" (an even share is {1 / contest.rules.sides:.1%})" if contest.rules.sides > 2 else ""
        yield f"{first} wins {_percent(wins)} against {second}, {over}{even}"
        dealers = [statistics.fmean(tally.first_dealer_wins) for tally in tallies]
        yield f"the first dealer wins {_percent(dealers)}"
    if points := [deal for tally in tallies for deal in tally.deal_points]:
        dealer, pone = map(statistics.fmean, zip(*points, strict=True))
        yield f"points a deal: dealer {dealer:.2f}, pone {pone:.2f}"
    for who, name in enumerate(contest.names):
        times = _milliseconds(tallies, who)
        slow = times[int(0.99 * len(times))]
        yield f"{name}: {statistics.fmean(times):.2f} ms a decision, p99 {slow:.1f} ms"


def _milliseconds(tallies: Sequence[PairTally], who: int) -> list[float]:
    return sorted(1000 * each for tally in tallies for each in tally.seconds[who]) or [0]


def _percent(shares: Sequence[float], digits: int = 1) -> str:
    mean, margin = _mean_and_margin(shares)
    return f"{100 * mean:.{digits}f}% ±{100 * margin:.{digits}f}"


def _mean_and_margin(shares: Sequence[float]) -> tuple[float, float]:
    """The margin is half the width of the 95% interval. One share alone tells nothing."""
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares)) if len(shares) > 1 else 1
    return statistics.fmean(shares), margin


def _play_in_worker(contest: Contest, pair: int) -> PairTally:
    return _play_pair(contest, _workers_players(contest), pair)


@cache
def _workers_players(contest: Contest) -> list[Chooser]:
    """Its engines are never closed. Their input ends when the worker does."""
    return _players(contest, ExitStack())


def _players(contest: Contest, engines: ExitStack) -> list[Chooser]:
    players = [_player(name, contest, engines) for name in contest.names]
    # One deal off the record, so that compiling and loading are not timed as thinking.
    _play(Game.start(contest.rules, bytes(SECRET_BYTES), 0), players, PairTally(), 0, one_deal=True)
    return players


def _player(name: str, contest: Contest, engines: ExitStack) -> Chooser:
    if name.lower() == RANDOM:
        return _at_random
    if name.lower() in list(Level):
        return partial(choose, Level(name.lower()))
    if contest.rules != STANDARD:
        levels = ", ".join([*Level, RANDOM])
        raise CribbageError(f"{name!r} is none of {levels}, and an engine plays only the standard game")
    engine = engines.enter_context(closing(OutsideEngine(name, contest.timeout, contest.show_stderr)))
    return lambda view, _: engine.choose(view)


def _at_random(view: SeatView, chance: Random) -> Action:
    if view.table.phase is Phase.THROW:
        return Throw(tuple(chance.sample(view.hand, view.table.rules.thrown)))
    return Play(chance.choice(view.playable))


def _play_pair(contest: Contest, players: Sequence[Chooser], pair: int) -> PairTally:
    chance = Random(f"{contest.seed} {pair}")
    tally, game = PairTally(), Game.start(contest.rules, chance.randbytes(SECRET_BYTES), dealer=0)
    if contest.deals_from is not None:
        dealer = chance.randrange(contest.deals_from, STANDARD.target)
        scores = dealer, min(STANDARD.target - 1, max(0, dealer + round(chance.gauss(4, 10))))
        game = Game.restore(STANDARD, [Started(0, scores=scores), *game.events[1:]], game.secret)
    for side in range(game.rules.sides):
        _record(_play(game, players, tally, side, one_deal=contest.deals_from is not None), side, tally)
    return tally


def _play(
    game: Game, players: Sequence[Chooser], tally: PairTally, first_side: int, *, one_deal: bool
) -> Game:
    """The first player has every seat of `first_side`, and the second all the rest."""
    chance = Random(game.secret)
    while not game.result and not (one_deal and len(game.state.deals) > 1):
        view = game.seat_view(game.state.waiting[0])
        if len({card.rank for card in view.playable}) == 1:
            # A forced card is no decision, so nobody is asked or timed.
            game = game.after(view.seat, Play(view.playable[0]))
            continue
        who, started = int(view.side != first_side), time.perf_counter()
        action = players[who](view, chance)
        tally.seconds[who].append(time.perf_counter() - started)
        game = game.after(view.seat, action)
    return game


def _record(game: Game, first_side: int, tally: PairTally) -> None:
    state = game.state
    if state.result is None:
        from engine.computer.expert.tables import load_tables

        # Seat 1 deals next.
        dealers_chance = float(load_tables().board[state.scores[1], state.scores[0]])
        tally.wins.append(dealers_chance if first_side == 1 else 1 - dealers_chance)
        return
    tally.wins.append(state.result.winner == first_side)
    tally.first_dealer_wins.append(state.result.winner == 0)
    if game.rules == STANDARD and state.started.scores is None:
        for before, deal in zip([(0, 0), *(deal.scores for deal in state.deals)], state.deals, strict=False):
            if max(before) < _LATE:
                dealer, pone = (deal.scores[seat] - before[seat] for seat in (deal.dealer, 1 - deal.dealer))
                tally.deal_points.append((dealer, pone))
