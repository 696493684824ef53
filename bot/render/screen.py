"""A message as a value. Two screens that are equal look the same, so the second need not be sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.buttons.codec import Tap
from bot.render.parts import either
from bot.render.words import as_text
from engine.cards import Card


class Picture(Protocol):
    """Drawn only when it is sent."""

    @property
    def alt(self) -> str: ...

    def png(self) -> bytes: ...


class File(NamedTuple):
    name: str
    content: bytes


class Style(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    GO = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    tap: Tap
    style: Style = Style.PLAIN
    enabled: bool = True
    # The card that it stands for.
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class UserPicker(Button):
    """A menu of the server's members, which takes a whole row. Picking one is its tap."""


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    tap: Tap
    chosen: bool = False
    # In small print, under the label.
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    """Up to 25 choices, in a row of their own. It shows the one that is chosen, or else its label."""

    label: str
    choices: tuple[Choice, ...]


Control = Button | Link | Menu
Row = tuple[Control, ...]


@dataclass(frozen=True, slots=True)
class Screen:
    """Shown top to bottom: the text, the picture and the rows of buttons."""

    text: str = ""
    picture: Picture | None = None
    # More text, which goes in an embed if the message has no room for it.
    box: str = ""
    rows: tuple[Row, ...] = ()
    # The only users whom the text may ping.
    pings: tuple[int, ...] = ()
    # In place of a picture.
    file: File | None = None
    # Whether it is to be read aloud. `in_words` sets this.
    spoken: bool = False
    # Whether the words say all that the picture shows, so that its alt text need not be read out too.
    words_suffice: bool = False


@dataclass(frozen=True, slots=True)
class Blank:
    """One line of a form. Discord allows a label 45 characters."""

    name: str
    label: str
    longest: int
    # Shown in grey while it is empty.
    example: str = ""
    required: bool = True
    # What it holds when it is first opened.
    held: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """A box for typing in, with up to five blanks. Discord allows its title 45 characters."""

    title: str
    blanks: tuple[Blank, ...]


def in_words(screen: Screen) -> Screen:
    """The same screen, for a reader who has chosen words only. Its picture gives way to its alt text."""
    alt = as_text(screen.picture.alt) if screen.picture and not screen.words_suffice else None
    return replace(screen, picture=None, box=lines(screen.box, alt), spoken=True)


def spoken_as(screen: Screen, *said: str | None) -> Screen:
    """For a screen that is read aloud in another order than it is drawn. `said` replaces its text and box."""
    return replace(screen, text=either(screen.text, lines(*said)), box=either(screen.box, ""))


def lines(*said: str | None) -> str:
    """Join the lines that are present."""
    return "\n".join(line for line in said if line)


def in_rows(buttons: Sequence[Control], width: int) -> tuple[Row, ...]:
    return tuple(tuple(buttons[start : start + width]) for start in range(0, len(buttons), width))


def row_of(*buttons: Control | None) -> Row:
    """The buttons that are present."""
    return tuple(button for button in buttons if button)


def some_rows(*rows: Sequence[Control | None]) -> tuple[Row, ...]:
    """The buttons that are present, in the rows that have any."""
    return tuple(row_of(*row) for row in rows if any(row))
