"""Whether the expert's win chances are true."""

import math
import statistics
from collections import defaultdict
from random import Random
from typing import Annotated, NamedTuple

import numpy as np
import typer
from rich.progress import track

from engine.actions import Play, Throw
from engine.computer.expert import optimism, player
from engine.computer.expert.tables import load_tables
from engine.events import Started
from engine.game import Game
from engine.rules import STANDARD
from engine.views import Phase

DEALER, PONE = 0, 1
SCORES = "0-0 60-60 90-90 100-100 105-110 110-112 115-115 117-117 118-118 119-116 116-119 120-120"
# Both players are past this in the late part of the calibration.
LATE = 110

app = typer.Typer(help=__doc__, add_completion=False)


class Forecast(NamedTuple):
    seat: int
    chance: float
    scores: tuple[int, ...]
    cards: int


def deal_at(scores: tuple[int, int], seed: str) -> Game:
    """A random deal, with the dealer's score first."""
    game = Game.start(STANDARD, Random(seed).randbytes(32), DEALER)
    return Game.restore(STANDARD, [Started(DEALER, scores=scores), *game.events[1:]], game.secret)


def move(game: Game, options=player.options) -> tuple[Game, Forecast]:
    """Make the expert's move, and note the chance that it gave itself."""
    view = game.seat_view(game.state.waiting[0])
    best = options(view)[0]
    action = Throw(best.cards) if view.table.phase is Phase.THROW else Play(*best.cards)
    return game.after(view.seat, action), Forecast(
        view.seat, best.win_chance, view.table.scores, len(view.hand)
    )


def play_deal(game: Game, options=player.options) -> tuple[Game, list[Forecast]]:
    deals, forecasts = len(game.state.deals), []
    while not game.result and len(game.state.deals) == deals:
        view = game.seat_view(game.state.waiting[0])
        if len({card.rank for card in view.playable}) == 1:
            # A forced card is no decision.
            game = game.after(view.seat, Play(view.playable[0]))
        else:
            game, forecast = move(game, options)
            forecasts.append(forecast)
    return game, forecasts


def sums_in(game: Game) -> tuple[float, float]:
    """The two players' chances added up: at their throws, and at their first cards."""
    chances = []
    for _ in range(4):
        if game.result:
            # His heels has won it, and both players know.
            return sum(chances[:2]), 1
        game, forecast = move(game)
        chances.append(forecast.chance)
    return sum(chances[:2]), sum(chances[2:])


def mean_and_margin(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{100 * statistics.fmean(values):5.1f}% ±{100 * margin:.1f}"


@app.command()
def sums(scores: str = SCORES, deals: Annotated[int, typer.Option(min=2)] = 1000, seed: int = 0) -> None:
    """Over random deals at each dealer-pone score, the two players' mean chances should add up to 100%."""
    print("Score    At the throw   At the first card")
    for written in scores.split():
        dealer, pone = map(int, written.split("-"))
        found = [sums_in(deal_at((dealer, pone), f"{seed} {written} {deal}")) for deal in range(deals)]
        print(
            f"{written:8}",
            *(mean_and_margin(list(each)) for each in zip(*found, strict=True)),
            sep="   ",
            flush=True,
        )


def print_tenths(title: str, games: list[list[tuple[float, bool]]]) -> None:
    """Each game is its forecasts, with whether they came true."""
    print(f"{title}\nTenth    Forecasts  Given    Won  Won less given")
    tenths: dict[int, dict[int, list[tuple[float, bool]]]] = defaultdict(lambda: defaultdict(list))
    for number, game in enumerate(games):
        for chance, won in game:
            tenths[min(int(10 * chance), 9)][number].append((chance, won))
    for tenth, by_game in sorted(tenths.items()):
        every = [forecast for game in by_game.values() for forecast in game]
        given, wins = map(statistics.fmean, zip(*every, strict=True))
        # A game's forecasts share one result, so it is the games that are independent.
        errors = [sum(won - chance - (wins - given) for chance, won in game) for game in by_game.values()]
        margin = 1.96 * math.hypot(*errors) / len(every)
        print(
            f"{10 * tenth:2}-{10 * tenth + 10:<3}   {len(every):9} {given:6.1%} {wins:6.1%}"
            f"  {100 * (wins - given):+.1f} ±{100 * margin:.1f}"
        )


@app.command()
def calibration(
    games: Annotated[int, typer.Option(min=2)] = 1000,
    seed: int = 0,
    start: Annotated[int, typer.Option(min=0, max=120, help="Begin at random scores of this or more.")] = 0,
) -> None:
    """In self-play, the chance given at each decision against the games won, by tenths."""
    overall, late = [], []
    for number in track(range(games), "Playing"):
        chance = Random(f"{seed} {number} scores")
        scores = (chance.randint(start, 120), chance.randint(start, 120)) if start else (0, 0)
        game, forecasts = deal_at(scores, f"{seed} {number}"), []
        while not game.result:
            game, made = play_deal(game)
            forecasts += made
        winner = game.result.winner
        overall.append([(each.chance, each.seat == winner) for each in forecasts])
        late.append([(each.chance, each.seat == winner) for each in forecasts if min(each.scores) > LATE])
    print_tenths("Every decision", overall)
    print_tenths(f"\nWith both past {LATE}", late)


def outcomes(deals: int, seed: int) -> list[tuple[Forecast, float]]:
    """Uncorrected forecasts from late deals, each with that seat's chance once the deal is over."""
    found = []
    for number in track(range(deals), "Playing"):
        chance = Random(f"{seed} {number} optimism")
        lowest = chance.choice([70, 95, 108, 114])
        scores = chance.randint(lowest, 120), chance.randint(lowest, 120)
        game, forecasts = play_deal(deal_at(scores, str(chance.random())), player.uncorrected_options)
        dealer, pone = game.state.scores
        pones = game.result.winner == PONE if game.result else load_tables().board[pone, dealer]
        found += [(each, float(pones if each.seat == PONE else 1 - pones)) for each in forecasts]
    return found


@app.command("optimism")
def fit_optimism(deals: Annotated[int, typer.Option(min=100)] = 5000, seed: int = 0) -> None:
    """Fit the weights in engine/computer/expert/optimism.py, by least squares."""
    found = outcomes(deals, seed)
    for cards in (6, 4, 3, 2):
        rows = [(each, after) for each, after in found if each.cards == cards]
        terms = [optimism.terms(each.chance, each.scores) for each, _ in rows]
        low, high = np.linalg.lstsq(terms, [each.chance - after for each, after in rows])[0]
        print(f"{cards}: ({low:.2f}, {high:.2f})")


if __name__ == "__main__":
    app()
