"""What is on people's screens, and what once was."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache

from simcord.components import walk_components

import bot.chat.client  # noqa: F401 (defines every kind of button)
from bot.buttons.codec import Tap, decode


def _kinds(base):
    for kind in base.__subclasses__():
        if kind.pattern:
            yield kind
        yield from _kinds(kind)


KINDS = list(_kinds(Tap))
# A kind with two bases is found twice.
VERBS = sorted({kind.__name__ for kind in KINDS})


@dataclass(frozen=True)
class Key:
    """A button, or an option in a menu. Its verb is the name of its kind of tap."""

    custom_id: str
    verb: str
    game: int | None
    solo: int | None
    # Each of its fields, with the value.
    fields: tuple
    # The id of the menu that it is in, if any.
    menu: str | None


@lru_cache(maxsize=8192)
def key_of(custom_id, menu=None):
    tap = decode(custom_id.partition("~")[0], KINDS)
    fields = vars(tap) if tap else {}
    game, solo = fields.get("game"), fields.get("solo")
    return Key(custom_id, type(tap).__name__, game, solo, tuple(fields.items()), menu)


def _keys_of(part):
    if "options" in part:
        return [key_of(option["value"], part["custom_id"]) for option in part["options"]]
    return [key_of(part["custom_id"])] if "custom_id" in part else []


@dataclass
class Shown:
    """One of the bot's messages."""

    raw: object
    # The one person who can see it, if it is private or in a DM.
    reader: int | None
    keys: list = field(default_factory=list)
    # What its buttons are for, or last were.
    games: frozenset = frozenset()
    solos: frozenset = frozenset()
    # By every key that it has had: the things that the key's numbers stood for when it was sent.
    made_for: dict = field(default_factory=dict)
    # The tap or command that it was last an answer to.
    answer_to: object = None
    # By the id of each person who has tapped it: their last key.
    tapped_by: dict = field(default_factory=dict)

    @property
    def id(self):
        return self.raw.id

    def read(self):
        parts = list(walk_components(self.raw.components))
        buttons = [(key, part) for part in parts for key in _keys_of(part)]
        self.keys = [key for key, part in buttons if not part.get("disabled")]
        self.styles = {key: part.get("style") for key, part in buttons}
        if buttons:
            self.games = frozenset(key.game for key, _ in buttons if key.game)
            self.solos = frozenset(key.solo for key, _ in buttons if key.solo)
        self.custom_ids = [key.custom_id for key, _ in buttons]
        emojis = [f"<:{part['emoji']['name']}:0>" for part in parts if part.get("emoji")]
        labels = [part.get("label") or part.get("content") or "" for part in parts]
        labels += _strings([part.get("options") for part in parts])
        alts = [each["description"] or "" for each in self.raw.attachments]
        self.text = "\n".join([self.raw.content, *_strings(self.raw.embeds), *labels, *emojis, *alts])


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


class Screens:
    def __init__(self, backend):
        self._backend = backend
        self._all = {}
        # Those with a button to tap, in the order that they last changed.
        self._live = {}
        self.stale = deque(maxlen=400)

    def note(self, raw):
        if raw.id not in self._all:
            channel = self._backend.channels[raw.channel_id]
            readers = [each for each in channel.recipient_ids if each != self._backend.bot_user.id]
            if raw.is_ephemeral:
                readers = [int(raw.interaction_metadata["user"]["id"])]
            self._all[raw.id] = Shown(raw, next(iter(readers), None))
        shown = self._all[raw.id]
        before = shown.keys
        shown.read()
        self.stale.extend((shown, key) for key in before if key not in shown.keys)
        self._live.pop(raw.id, None)
        if shown.keys:
            self._live[raw.id] = shown
        return shown

    def every(self):
        return (shown for shown in self._all.values() if self.exists(shown))

    def exists(self, shown):
        return shown.id in self._backend.messages.get(shown.raw.channel_id, ())

    def newest(self):
        return (shown for shown in reversed(self._live.values()) if self.exists(shown))

    def dismiss_private(self):
        """As restarting the Discord app does."""
        self._live = {key: shown for key, shown in self._live.items() if not shown.raw.is_ephemeral}
