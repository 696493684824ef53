"""Printing the same words that Discord is sent."""

from rich.console import Console
from rich.markdown import Markdown

from bot.render.parts import drawn_form
from bot.render.words import card_label
from engine.cards import PACK

# They take the place of the emojis.
_CARDS = {card: f"[{card_label(card)}]" for card in PACK}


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
