"""Events as stored: one JSON array a line, a tag and then the fields in order.

The tags and the order are the format. A change to either needs a migration. An ending's `others` are
left off when there are none.
"""

import json
from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache

from pydantic import TypeAdapter

from engine import events as ev

_KINDS: dict[str, type[ev.Event]] = {
    "start": ev.Started,
    "deal": ev.Dealt,
    "throw": ev.Threw,
    "turn": ev.Turned,
    "play": ev.Played,
    "go": ev.SaidGo,
    "reset": ev.CountEnded,
    "show": ev.Shown,
    "claim": ev.Claimed,
    "call": ev.Called,
    "peg": ev.Pegged,
    "pass": ev.DealEnded,
    "end": ev.Ended,
}
_TAGS = {kind: tag for tag, kind in _KINDS.items()}
_ADAPTERS = {tag: TypeAdapter(kind) for tag, kind in _KINDS.items()}


def dump_events(events: Iterable[ev.Event]) -> str:
    return "\n".join(map(_dump, events))


def load_events(text: str) -> list[ev.Event]:
    """Raises `ValueError`, `LookupError` or `TypeError` if the text is damaged."""
    return [_load(line) for line in text.splitlines()]


# Every move writes the whole record again, and most lines recur from game to game.
@lru_cache(maxsize=8192)
def _dump(event: ev.Event) -> str:
    values = [getattr(event, field.name) for field in fields(event)]
    if isinstance(event, ev.Ended) and not event.others:
        values.pop()
    return json.dumps([_TAGS[type(event)], *values], separators=(",", ":"))


@lru_cache(maxsize=1024)
def _load(line: str) -> ev.Event:
    tag, *values = json.loads(line)
    names = [field.name for field in fields(_KINDS[tag])]
    if _KINDS[tag] is ev.Ended and len(values) < len(names):
        values.append(())
    return _ADAPTERS[tag].validate_python(dict(zip(names, values, strict=True)))
