"""A tap's fields, written in its button's custom id so that it outlives the process that sent it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from engine.cards import Card, Cards, parse_cards
from engine.errors import BadCards


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Tap:
    """A subclass gives the template of its `id`, and any that it once had. Who tapped is never a field."""

    template: ClassVar[str]
    patterns: ClassVar[list[re.Pattern[str]]]

    def __init_subclass__(cls, id: str | None = None, was: str | None = None) -> None:
        dataclass(frozen=True)(cls)
        groups = {each.name: f"(?P<{each.name}>{_format(each.type).pattern})" for each in fields(cls)}
        cls.template = f"crib:{id}"
        cls.patterns = [re.compile(f"crib:{each.format_map(groups)}") for each in (id, was) if each]

    @property
    def custom_id(self) -> str:
        written = {each.name: _format(each.type).write(getattr(self, each.name)) for each in fields(self)}
        return self.template.format_map(written)


def decode(custom_id: str, kinds: Iterable[type[Tap]]) -> Tap | None:
    """None for a button that no release made."""
    for kind in kinds:
        for pattern in kind.patterns:
            if found := pattern.fullmatch(custom_id):
                with suppress(BadCards):
                    return kind(*(_format(each.type).read(found[each.name]) for each in fields(kind)))
    return None


class _Format(NamedTuple):
    pattern: str
    read: Callable[[str], object]
    write: Callable[[Any], str] = str


_CARD = "[2-9ATJQK][CDHS]"
_FORMATS: dict[object, _Format] = {
    # Long enough for a user id, and never too long for SQLite.
    int: _Format("[1-8]?[0-9]{1,18}", int),
    int | None: _Format(
        "[0-9]{0,2}", lambda text: int(text) if text else None, lambda n: "" if n is None else str(n)
    ),
    bool: _Format("on|off", lambda text: text == "on", lambda on: "on" if on else "off"),
    str: _Format("[a-z][a-z0-9+-]*", str),
    Card: _Format(_CARD, lambda text: parse_cards(text)[0]),
    Cards: _Format(f"-|(?:{_CARD})*", parse_cards, lambda cards: "".join(map(str, cards))),
}


def _format(kind: object) -> _Format:
    if kind not in _FORMATS and isinstance(kind, type) and issubclass(kind, StrEnum):
        return _Format("|".join(kind), kind)
    return _FORMATS[kind]
