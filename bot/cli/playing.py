"""Playing without Discord."""

import json
from collections.abc import Callable
from typing import Annotated, Literal

import typer

from bot.errors import HostError
from bot.records import Terms
from bot.textfile import stdin_lines
from engine.computer import Level


def play(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="How well it plays.")] = Level.CLUB,
    first_deal: Annotated[
        Literal["computer", "me", "cut"], typer.Option(help="Who deals first.")
    ] = "computer",
) -> None:
    """Play the computer in the terminal."""
    import asyncio

    from bot.settings import load_settings
    from bot.terminal.session import play_in_terminal

    dealer = {"me": 0, "computer": 1, "cut": None}[first_deal]
    asyncio.run(play_in_terminal(Terms(), level, dealer, load_settings().cribbage_pause))


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="A free one by default.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the bot in a browser, on an imitation of Discord. It needs no token."""
    import asyncio
    from importlib.util import find_spec

    if find_spec("simcord") is None:
        raise HostError("the demo needs the `demo` extra: in a clone, run pip install '.[demo]'")
    from bot.chat.demo import run_demo

    asyncio.run(run_demo(port, browser, typer.echo))


def engine(level: Annotated[Level, typer.Option(case_sensitive=False)] = Level.EXPERT) -> None:
    """Answer requests for moves, one JSON object a line, from standard input."""
    from bot.cli.protocol import answer

    for _, line in stdin_lines():
        if line.strip():
            print(json.dumps(answer(level, line)), flush=True)


COMMANDS: list[Callable[..., None]] = [play, demo, engine]
