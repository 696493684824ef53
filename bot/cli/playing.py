"""Playing without Discord."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from bot.cli.options import rules_named
from bot.errors import HostError
from bot.model.origin import Casual, MatchGame
from bot.model.setup import FIRST_DEALERS, Terms
from engine.computer import Level
from engine.errors import CribbageError
from engine.match import Match, Scale
from engine.rules import RULES
from engine.solo import SOLO_GAMES


def play(
    game: Annotated[
        str, typer.Option("--game", help=f"One of {', '.join([*RULES, *SOLO_GAMES])}.")
    ] = "standard",
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well it plays.")] = Level.CLUB,
    first_deal: Annotated[
        Literal["computer", "me", "cut"], typer.Option(help="Who deals first.")
    ] = "computer",
    muggins: Annotated[bool, typer.Option("--muggins", help="Count your own hands.")] = False,
    match: Annotated[
        int | None, typer.Option(min=2, max=21, help="Play a match to this many game points.")
    ] = None,
    scale: Annotated[
        Scale, typer.Option(case_sensitive=False, help="What each game of it is worth.")
    ] = Scale.WINS,
) -> None:
    """Play in the terminal, against the computer or alone."""
    import asyncio

    from bot.settings import load_settings
    from bot.terminal.session import play_in_terminal, play_solo

    if game.lower() in SOLO_GAMES:
        asyncio.run(play_solo(game.lower()))
        return
    rules = replace(rules_named(game), muggins=muggins)
    if match and rules.sides > 2:
        raise CribbageError("a match is between two sides")
    terms = Terms(rules, origin=MatchGame(Match(match, scale)) if match else Casual())
    asyncio.run(play_in_terminal(terms, level, FIRST_DEALERS[first_deal], load_settings().cribbage_pause))


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A free one by default.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the bot in a browser, on an imitation of Discord. It needs no token."""
    import asyncio
    from importlib.util import find_spec

    if find_spec("simcord") is None:
        raise HostError("the demo needs the `demo` extra: in a clone, run pip install '.[demo]'")
    from bot.chat.simulator import run_demo

    asyncio.run(run_demo(port, browser, typer.echo))
