"""What a release left in its database and on Discord, taken up by the bot as it is now.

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

from pydantic import TypeAdapter
from simcord.actors import MemberActor
from simcord.backend.models import Channel, Guild, GuildEmoji, Message, User
from simcord.builders import ChannelHandle, GuildHandle, UserHandle

from bot.chat.client import CribbageBot
from bot.store import open_store
from tests.chats import Chat, Friend
from tests.club import SETTINGS, Club, Person, Seen, rare_ticks
from tests.rig.user_installs import Place, UserInstalls
from tests.steady import SteadyEnv

FIXTURES = Path(__file__).parent.parent / "fixtures"
UPGRADE_SECONDS = 90
MODERATOR = "Mo"

_MODELS = {"users": User, "servers": Guild, "channels": Channel, "emojis": GuildEmoji, "messages": Message}
_READERS = {part: TypeAdapter(list[model]) for part, model in _MODELS.items()}


@cache
def recorded(name, release="1.0"):
    return json.loads((FIXTURES / f"release-{release}" / f"{name}.json").read_text(encoding="utf-8"))


def copy_database(folder, name="club", release="1.0"):
    return shutil.copyfile(FIXTURES / f"release-{release}" / f"{name}.db", folder / "cribbage.db")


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

    async def tap_offered(self, label):
        """On the release's newest message with such a button, in their DMs or else in the scene's channel."""
        places = (self.club.channel.id, self.user.dm_channel.id)
        found = [seen for seen in self.club.old.values() if seen.raw.channel_id in places]
        mine = (seen for seen in found if label in seen.enabled and seen.raw.visible_to(self.id))
        return await self.tap_old(
            label, max(mine, key=lambda seen: (places.index(seen.raw.channel_id), seen.id))
        )

    async def take_turn(self, on=None):
        """Make the move whose label sorts first, so that a game's course does not hang on the layout."""
        panel = on or self.panel
        if not (moves := moves_on(panel)):
            return False
        await self.tap(moves[0], panel)
        return True


class ChatPlayer(Player, Friend):
    """One whose scene is a chat that the bot is not in."""

    async def tap_stale(self, button, on):
        kind = Friend if on.raw.channel_id == self.chat.id else Person
        return await kind.tap_stale(self, button, on)


class _OldChat(Chat):
    def __init__(self, club, place):
        self.club, self.installs, self.place, self.id = club, club.env.backend.user_installs, place, place.id


def moves_on(panel):
    """A throw that is ready, or else the cards not yet picked, or else the way to a count."""
    throws = [label for label in panel.enabled if label.startswith("Throw")]
    cards = sorted(label for label in panel.enabled if label in panel.cards and "✓" not in label)
    return throws or cards or [label for label in ("Agree", "2", "Back") if label in panel.enabled]


def scores_on(seen):
    line = next(line for line in seen.text.splitlines() if "🔴" in line)
    return tuple(map(int, re.findall(r"\*\*(\d+)\*\*", line)))


def cards_on(seen):
    return dict(re.findall(r"\*\* (\w+) `(.+?)`", seen.text))


def figures(text):
    """Numbers, cards, and the names on a board, in order. A card's best hands may be anywhere on it."""
    text = "\n".join(sorted(text.splitlines(), key=lambda line: "Best: " in line or "24s: " in line))
    return re.findall(r"[-+]?\d+(?:\.\d+)?[♣♦♥♠]?|[AJQK][♣♦♥♠]|(?<=\.\*\* )\w+", text)


class Released(Club):
    """Each scene has its own channel and people. `go_to` makes them `channel`, `ann`, `ben` and `cat`."""

    def __init__(self, env, held):
        self.env, self._scenes = env, held["scenes"]
        self.old = {key: Seen(message) for key, message in _read(held, "messages").items()}

    def go_to(self, name):
        env, scene = self.env, self._scenes[name]
        users = (UserHandle(env, env.backend.users[each]) for each in scene["people"])
        place = env.backend.user_installs.places.get(scene["channel"])
        self.named = {user.name: (ChatPlayer if place else Player)(self, user) for user in users}
        for person in self.named.values():
            person.chat = place and _OldChat(self, place)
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

    async def read(self, page):
        """Ask again for a page that the release showed, and give its text."""
        self.go_to(page["scene"])
        person = self.named[page["person"]]
        options = {name: self.named.get(value, value) for name, value in page["options"].items()}
        seen = await person.command(page["command"], **options)
        for label in page.get("taps", ()):
            seen = await person.tap(label, seen)
        if page["command"] != "stats":
            return seen.text
        # What was one card is now how a pair stand, on the card, and then the page behind it.
        standing = re.sub(".* games.* against .*: won .*", "", seen.text) if "versus" in options else ""
        return standing + "\n" + re.sub(r"<@\d+>", "", (await person.tap("All figures", seen)).text)

    async def move_from_an_old_button(self):
        person = next(person for person in self.people if moves_on(person.old_panel))
        return await person.tap_old(moves_on(person.old_panel)[0])

    async def play(self, *players, until=lambda: False):
        await super().play(*(players or self.people), until=until)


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
    installs = UserInstalls(backend)
    installs.installers.update(held.get("installers", ()))
    for chat in held.get("chats", ()):
        installs.places[chat["id"]] = Place(chat["id"], chat["type"], set(chat["people"]))
    for user_id in held["dms_closed"]:
        path = f"/channels/{backend.dm_channels[user_id]}/messages"
        env.inject_error("POST", path, status=403, code=50007, times=None)


@asynccontextmanager
async def upgraded(folder, name="club", release="1.0", database=None):
    """Start the bot on a copy of a fixture, or on a `database` that was made from one."""
    held, path = recorded(name, release), database or copy_database(folder, name, release)
    # Past any secret that the fixtures were dealt from.
    seeds = itertools.count(1_000_000)
    async with rare_ticks(), open_store(path) as store:
        bot = CribbageBot(store, SETTINGS, shuffle=lambda: next(seeds).to_bytes(32))
        env = SteadyEnv(bot)
        _restore(env, held)
        await env.start()
        try:
            await env.settle()
            yield Released(env, held)
        finally:
            await env.shutdown()
        env.raise_errors()
        assert env.backend.user_installs.violations == []
