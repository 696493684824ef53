"""Printing the same words that Discord is sent."""

from rich.console import Console
from rich.markdown import Markdown

from bot.render.words import card_label
from engine.cards import PACK

FACES = {card: f"[{card_label(card)}]" for card in PACK}


class Heading(str):
    """A line that is printed as a rule across the terminal."""


class Printer:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)
        self._asking = False

    def tell(self, *lines: str) -> None:
        self._end_question()
        for line in lines:
            if isinstance(line, Heading):
                self._console.rule(line)
            else:
                self._console.print(Markdown(line, justify="default"))

    def warn(self, warning: str) -> None:
        self._end_question()
        self._console.print(warning, style="yellow", soft_wrap=True)

    def ask(self, question: str) -> None:
        self._console.print(question, end="", soft_wrap=True)
        self._asking = True

    def _end_question(self) -> None:
        # A terminal echoes the Enter that answered it, and a pipe does not.
        if self._asking and not self._console.is_terminal:
            self._console.print()
        self._asking = False
