"""Reading a player's choices from standard input."""

import asyncio
import threading
from contextlib import suppress

from bot.process.textfile import standard_input
from engine.cards import Card, Cards, parse_cards, without
from engine.errors import BadCards

QUIT_WORDS = ("quit", "exit", "resign")


async def read_line() -> str | None:
    """None at the end of input. The thread is a daemon, so that Ctrl+C need not wait for Enter."""
    loop = asyncio.get_running_loop()
    line: asyncio.Future[bytes] = loop.create_future()
    descriptor = standard_input().fileno()

    def read() -> None:
        typed = b""
        # Unbuffered: a daemon thread that holds a buffer's lock would abort the interpreter's exit.
        # Input that cannot be read, as under nohup, has ended.
        with suppress(OSError), open(descriptor, "rb", buffering=0, closefd=False) as keys:
            typed = keys.readline()
        if not line.done():
            loop.call_soon_threadsafe(line.set_result, typed)

    threading.Thread(target=read, daemon=True).start()
    typed = await line
    return typed.decode(errors="replace").strip() if typed else None


def cards_meant(typed: str, hand: Cards) -> Cards:
    """The cards of `hand` that were typed. A bare rank means any card of that rank."""
    meant: list[Card] = []
    for card in parse_cards(typed, suits_optional=True):
        left = without(hand, tuple(meant))
        held = next((each for each in left if card in (each, Card(each.rank, ""))), None)
        if held is None:
            raise BadCards(f"{card} is not in your hand")
        meant.append(held)
    return tuple(meant)
