"""A tap's fields, written in its button's custom id so that it outlives the process that sent it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform

from engine.cards import PACK, Card, Cards, check_one_pack
from engine.errors import BadCards
from engine.tournament.fixtures import GameKey

STAMP_MARK = "~"
# The start of a menu's id, which means nothing more. Each of its choices has a tap's id as its value.
MENU = "crib:menu:"
_NUMBERED = {"game", "offer", "duel", "event", "entrant", "solo"}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Tap:
    """A subclass gives the template of its `id`, unless it is only a base. Who tapped is never a field."""

    template: ClassVar[str]
    pattern: ClassVar[re.Pattern[str] | None]
    formats: ClassVar[dict[str, "_Format"]]

    def __init_subclass__(cls, id: str | None = None) -> None:
        dataclass(frozen=True)(cls)
        cls.formats = {each.name: _format(each.type) for each in fields(cls)}
        groups = {name: f"(?P<{name}>{each.pattern})" for name, each in cls.formats.items()}
        cls.template = f"crib:{id}"
        cls.pattern = re.compile(cls.template.format_map(groups)) if id else None

    @property
    def custom_id(self) -> str:
        written = {name: each.write(getattr(self, name)) for name, each in self.formats.items()}
        return self.template.format_map(written)

    @property
    def numbers(self) -> dict[str, int]:
        """The stored things that it names, by field."""
        return {name: getattr(self, name) for name in self.formats if name in _NUMBERED}

    def stamped(self, stamp: str) -> str:
        """Its id as it is sent. The stamp tells which database its numbers belong to."""
        return f"{self.custom_id}{STAMP_MARK}{stamp}" if self.numbers else self.custom_id


def decode(custom_id: str, kinds: Iterable[type[Tap]]) -> Tap | None:
    """None for an id that is of none of these kinds."""
    for kind in kinds:
        if kind.pattern and (found := kind.pattern.fullmatch(custom_id)):
            with suppress(BadCards):
                return kind(*(each.read(found[name]) for name, each in kind.formats.items()))
    return None


class _Format(NamedTuple):
    pattern: str
    read: Callable[[str], object]
    write: Callable[[Any], str] = str


_CARD = "[2-9ATJQK][CDHS]"
_BY_NAME = {str(card): card for card in PACK}


def _read_cards(text: str) -> Cards:
    cards = tuple(_BY_NAME[name] for name in re.findall(_CARD, text))
    check_one_pack(cards)
    return cards


_FORMATS: dict[object, _Format] = {
    # Long enough for a user id, and never too long for SQLite.
    int: _Format("[1-8]?[0-9]{1,18}", int),
    int | None: _Format(
        "[0-9]{0,2}", lambda text: int(text) if text else None, lambda n: "" if n is None else str(n)
    ),
    bool: _Format("on|off", lambda text: text == "on", lambda on: "on" if on else "off"),
    str: _Format("[a-z][a-z0-9+-]*", str),
    GameKey: _Format(
        "[0-9]{1,2}/[0-9]{1,2}/[0-9]{1,2}",
        lambda text: GameKey(*map(int, text.split("/"))),
        lambda key: "/".join(map(str, key)),
    ),
    Card: _Format(_CARD, _BY_NAME.__getitem__),
    Cards: _Format(f"-|(?:{_CARD})*", _read_cards, lambda cards: "".join(map(str, cards))),
}


def _format(kind: object) -> _Format:
    if kind not in _FORMATS and isinstance(kind, type) and issubclass(kind, StrEnum):
        return _Format("|".join(kind), kind)
    return _FORMATS[kind]


class Paging(StrEnum):
    OPEN = ""
    TURN = "-turn"


class ListTap(Tap):
    """It opens the list in a new private message, unless it is that message's Previous or Next."""

    page: int = 0
    paging: Paging = Paging.OPEN

    @property
    def turns(self) -> bool:
        return self.paging is Paging.TURN

    def turned_to(self, page: int) -> Self:
        return replace(self, page=page, paging=Paging.TURN)
