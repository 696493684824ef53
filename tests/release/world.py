"""What release 1.0 left in its database and on Discord, taken up by the bot as it is now.

Nothing here or in the tests beside it may look inside the bot or the database: they outlive both.
"""

import itertools
import json
import re
import shutil
from contextlib import asynccontextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

import simcord
from pydantic import TypeAdapter
from simcord.actors import MemberActor
from simcord.backend.models import Channel, Guild, GuildEmoji, Message, User
from simcord.builders import ChannelHandle, GuildHandle, UserHandle

from bot.chat.client import CribbageBot
from bot.store import open_store
from tests.club import SETTINGS, Club, Person, Seen, rare_ticks

FIXTURES = Path(__file__).parent.parent / "fixtures" / "release-1.0"
UPGRADE_SECONDS = 90
MODERATOR = "Mo"

_MODELS = {"users": User, "servers": Guild, "channels": Channel, "emojis": GuildEmoji, "messages": Message}
_READERS = {part: TypeAdapter(list[model]) for part, model in _MODELS.items()}


@cache
def recorded(name):
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def _read(held, part):
    # By way of JSON, so that no test shares a list or a dict with the next.
    return {each.id: each for each in _READERS[part].validate_json(json.dumps(held[part]))}


class Player(Person):
    def __init__(self, club, user):
        super().__init__(club, user)
        for guild in club.env.backend.guilds.values():
            if user.id in guild.members:
                self._members[guild.id] = MemberActor(club.env, GuildHandle(club.env, guild), user)

    @property
    def name(self):
        return self.user.name

    @property
    def old_panel(self):
        """Their seat at the game as the release last drew it, whatever has become of it since."""
        places = (self.user.dm_channel.id, self.club.channel.id)
        mine = (seen for seen in self.club.old.values() if seen.raw.channel_id in places)
        seats = (seen for seen in mine if seen.raw.visible_to(self.id) and "**Deal " in seen)
        return max(seats, key=lambda seen: seen.id)

    async def tap_old(self, label, old=None):
        old = old or self.old_panel
        assert label in old.enabled, old
        return await self.tap_stale(old.buttons[old.labels.index(label)], self.club.now(old))

    async def take_turn(self, on=None):
        """Make the move whose label sorts first, so that a game's course does not hang on the layout."""
        panel = on or self.panel
        if not (moves := moves_on(panel)):
            return False
        await self.tap(moves[0], panel)
        return True


def moves_on(panel):
    """A throw that is ready, or else the cards not yet picked, or else the way to a count."""
    throws = [label for label in panel.enabled if label.startswith("Throw")]
    cards = sorted(label for label in panel.enabled if label in panel.cards and "✓" not in label)
    return throws or cards or [label for label in ("Agree", "2", "Back") if label in panel.enabled]


def scores_on(seen):
    line = next(line for line in seen.text.splitlines() if "🔴" in line)
    return tuple(map(int, re.findall(r"\*\*(\d+)\*\*", line)))


class Released(Club):
    """Each scene has its own channel and people. `go_to` makes them `channel`, `ann`, `ben` and `cat`."""

    def __init__(self, env, held):
        self.env, self._scenes = env, held["scenes"]
        self.old = {key: Seen(message) for key, message in _read(held, "messages").items()}

    def go_to(self, name):
        env, scene = self.env, self._scenes[name]
        users = (UserHandle(env, env.backend.users[each]) for each in scene["people"])
        self.named = {user.name: Player(self, user) for user in users}
        self.people = [person for person in self.named.values() if person.name != MODERATOR]
        self.ann, self.ben, self.cat = [*self.people, None, None][:3]
        # A scene whose channel is gone goes on in the DMs.
        channel = env.backend.channels.get(scene["channel"]) or env.backend.get_dm_channel(self.ann.id)
        self.guild = channel.guild_id and GuildHandle(env, env.backend.guilds[channel.guild_id])
        self.channel = ChannelHandle(env, self.guild, channel)
        return self.people

    def now(self, old):
        return Seen(self.env.backend.get_message(old.raw.channel_id, old.id))

    @property
    def posted(self):
        """Every message, in any scene, that the release did not send."""
        held = self.env.backend.messages.values()
        return [Seen(each) for messages in held for key, each in messages.items() if key not in self.old]

    def has_posted(self, words):
        return any(words in seen for seen in self.messages() if seen.id not in self.old)

    async def press(self, name):
        """Go to a recorded button's scene, and have its person tap it."""
        button = recorded("shown")["buttons"][name]
        self.go_to(button["scene"])
        return await self.named[button["person"]].tap_stale(button, self.now(self.old[button["message"]]))

    async def move_from_an_old_button(self):
        person = next(person for person in self.people if moves_on(person.old_panel))
        return await person.tap_old(moves_on(person.old_panel)[0])

    async def play(self, *players, until=lambda: False):
        await super().play(*(players or self.people), until=until)


class _PatientEnv(simcord.Env):
    async def _settle_internal(self, **options):
        # simcord allows a start 5 seconds, which a busy machine may need for all that was cut short.
        await super()._settle_internal(**options | {"timeout": None})


def _restore(env, held):
    backend = env.backend
    stopped = datetime.fromisoformat(held["clock"])
    backend.advance_clock((stopped - env.now()).total_seconds() + UPGRADE_SECONDS)
    backend.users.update(_read(held, "users"))
    backend.bot_user = backend.users[held["bot"]]
    backend.guilds.update(_read(held, "servers"))
    backend.channels.update(_read(held, "channels"))
    backend.application_emojis.update(_read(held, "emojis"))
    for channel in backend.channels.values():
        backend.messages[channel.id] = {}
        backend.dm_channels.update(dict.fromkeys(channel.recipient_ids, channel.id))
    for message in _read(held, "messages").values():
        backend.messages[message.channel_id][message.id] = message
    for user_id in held["dms_closed"]:
        path = f"/channels/{backend.dm_channels[user_id]}/messages"
        env.inject_error("POST", path, status=403, code=50007, times=None)


@asynccontextmanager
async def upgraded(folder, name="club"):
    """Start the bot on a copy of a fixture."""
    held, path = recorded(name), shutil.copyfile(FIXTURES / f"{name}.db", folder / "cribbage.db")
    # Past any secret that the fixtures were dealt from.
    seeds = itertools.count(1_000_000)
    async with rare_ticks(), open_store(path) as store:
        bot = CribbageBot(store, SETTINGS, shuffle=lambda: next(seeds).to_bytes(32))
        env = _PatientEnv(bot, shard_count=1, settle_timeout=30)
        _restore(env, held)
        await env.start()
        try:
            await env.settle()
            yield Released(env, held)
        finally:
            await env.shutdown()
        env.raise_errors()
