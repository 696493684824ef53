"""Reading a player's choices, and printing the same words that Discord is sent."""

import asyncio
import threading
from contextlib import suppress

from rich.console import Console
from rich.markdown import Markdown

from bot.process.textfile import standard_input
from bot.render.parts import drawn_form
from bot.render.words import card_label
from engine.cards import PACK, Card, Cards, parse_cards, without
from engine.errors import BadCards

QUIT_WORDS = ("quit", "exit", "resign")

# They take the place of the emojis.
_CARDS = {card: f"[{card_label(card)}]" for card in PACK}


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


def _printed(text: str) -> str:
    return drawn_form(text, _CARDS)


class Heading(str):
    """A line that is printed as a rule across the terminal."""


class Printer:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)
        self._asking = False

    def tell(self, *lines: str) -> None:
        self._end_question()
        for said in lines:
            if isinstance(said, Heading):
                self._console.rule(_printed(said))
                continue
            # One at a time, or Markdown would run them into a paragraph.
            for line in _printed(said).splitlines():
                self._console.print(Markdown(line, justify="default"))

    def warn(self, warning: str) -> None:
        self._end_question()
        self._console.print(_printed(warning), style="yellow", soft_wrap=True)

    def ask(self, question: str) -> None:
        self._console.print(_printed(question), end="", soft_wrap=True)
        self._asking = True

    def _end_question(self) -> None:
        # A terminal echoes the Enter that answered it, and a pipe does not.
        if self._asking and not self._console.is_terminal:
            self._console.print()
        self._asking = False
