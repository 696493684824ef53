"""For people who write engines: the computer over the protocol, and matches between any two players."""

import json
import sys
from typing import Annotated

import typer

from bot.cli.options import Json, RulesName, rules_named
from bot.process.textfile import LINE_TOO_LONG, stdin_lines
from engine.computer import Level
from engine.errors import CribbageError
from engine.rules import STANDARD

_PLAYER = "A level, `random`, or a command that speaks the engine protocol."


def engine(level: Annotated[Level, typer.Option(case_sensitive=False)] = Level.EXPERT) -> None:
    """Answer requests for moves, one JSON object a line, from standard input."""
    from bot.cli.protocol import answer

    for _, line in stdin_lines():
        if line is None:
            print(json.dumps({"error": LINE_TOO_LONG}), flush=True)
        elif line.strip():
            print(json.dumps(answer(level, line)), flush=True)


def arena(
    first: Annotated[str, typer.Argument(help=_PLAYER)],
    second: Annotated[str, typer.Argument(help=_PLAYER)],
    pairs: Annotated[int, typer.Option(min=1, help="Sets of packs, each played from every side.")] = 500,
    seed: Annotated[int, typer.Option(help="Tune on some seeds, and report on others.")] = 0,
    rules: RulesName = "standard",
    deals_from: Annotated[
        int | None,
        typer.Option(
            min=0, max=STANDARD.target - 1, help="Play single deals from about this score up, for win chance."
        ),
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=61, help="Processes to share the games among.")] = 1,
    timeout: Annotated[
        int, typer.Option(min=1, max=86400, help="Seconds for each of an engine's answers.")
    ] = 300,
    show_stderr: Annotated[
        bool, typer.Option("--show-stderr", help="Let the engines' logs through.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play duplicate games between two players, and give the first one's share of the wins."""
    from rich.console import Console
    from rich.progress import track

    from bot.cli.arena import Contest, figures, play_pairs, report

    contest = Contest((first, second), rules_named(rules), seed, deals_from, timeout, show_stderr)
    if deals_from is not None and contest.rules != STANDARD:
        raise CribbageError("--deals-from is only for the standard game")
    played = play_pairs(contest, pairs, workers)
    if sys.stderr.isatty():
        played = iter(track(played, "Playing", total=pairs, console=Console(stderr=True), transient=True))
    tallies = list(played)
    print(json.dumps(figures(contest, tallies)) if as_json else "\n".join(report(contest, tallies)))
