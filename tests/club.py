"""A server on simcord with the real bot in it, and people who tap what they can see."""

import asyncio
import itertools
import json
import re
import shutil
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.chat.client import CribbageBot
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.game.clocks import fresh_clock
from bot.render.parts import without_markers
from bot.settings import Settings
from bot.store import open_store
from bot.store.backups import back_up
from bot.store.files import copy_database
from engine.notation import read_game
from tests.steady import SteadyEnv

CARD_LABEL = re.compile(r"(10|[2-9AJQK])[♣♦♥♠]")
_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
THREAD_CREATED = 18
BUTTON, MENU = 2, 3
SETTINGS = Settings.model_construct(cribbage_pause=0, cribbage_requests_per_second=1e9)


def _spelled_command(mention):
    return f"`/{' '.join(filter(None, mention.groups()))}`"


class Seen:
    """A message as a player reads it, with card emojis spelled like `5♥`, and commands in code marks."""

    def __init__(self, message):
        self.raw = message
        self.id = message.id

    @property
    def text(self):
        text = "\n".join([self.raw.content or "", *(box.get("description", "") for box in self.raw.embeds)])
        text = re.sub(r"(?<!\\)</([\w -]+):\d+>(?: `([^`]+)`)?", _spelled_command, text)
        return re.sub(r"<:(\w+)_([a-z]+):\d+>", lambda face: face[1] + _SIGNS[face[2]], text).strip()

    @property
    def buttons(self):
        """With each menu's options, which are tapped by their labels too."""
        found = []
        for part in walk_components(self.raw.components):
            if part["type"] == BUTTON:
                found.append(part)
            elif part["type"] == MENU:
                found += [option | {"custom_id": part["custom_id"]} for option in part["options"]]
        return [button | {"label": button["label"].replace("\ufe0e", "")} for button in found]

    @property
    def chosen(self):
        """What its menus show."""
        return [option["label"] for option in self.buttons if option.get("default")]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def enabled(self):
        return [button["label"] for button in self.buttons if not button.get("disabled")]

    @property
    def cards(self):
        return [label for label in self.labels if CARD_LABEL.match(label)]

    @property
    def private(self):
        return self.raw.is_ephemeral

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Person:
    def __init__(self, club, user):
        self.club, self.user, self.id = club, user, user.id
        self._members = {}

    def join(self, guild, **options):
        self._members[guild.id] = guild.add_member(self.user, **options)
        return self._members[guild.id]

    @property
    def member(self):
        return self._members[self.club.guild.id]

    def _actor(self, channel_id):
        return self._members.get(self.club.env.backend.channels[channel_id].guild_id, self.user)

    @property
    def dms(self):
        return self.club.messages(self.user.dm_channel, self)

    def sees(self, channel=None):
        return self.club.messages(channel or self.club.channel, self)

    @property
    def panel(self):
        """The newest private message, here or by DM, that is a seat at a game."""
        mine = [*self.dms, *(seen for seen in self.sees() if seen.private)]
        seats = (seen for seen in mine if re.search(r"\*\*Deal \d+ ", seen.text))
        return max(seats, key=lambda seen: seen.id)

    async def command(self, name, /, channel=None, **options):
        channel = channel or self.club.channel
        actor = self._actor(channel.id)
        options = {
            key.replace("_", "-"): value._actor(channel.id) if isinstance(value, Person) else value
            for key, value in options.items()
        }
        where = () if actor is self.user else (channel,)
        return self._answer(await actor.slash(*where, f"cribbage {name}", **options))

    async def tap(self, label, on=None):
        seen = on or self.panel
        assert label in seen.enabled, seen
        actor, message = self._actor(seen.raw.channel_id), ResponseMessage(self.club.env, seen.raw)
        button = seen.buttons[seen.labels.index(label)]
        if "value" in button:
            result = await actor.select(message, [button["value"]], custom_id=button["custom_id"])
        else:
            result = await actor.click(message, custom_id=button["custom_id"])
        self.last_result = result
        return self._answer(result)

    async def fill_in(self, label, on=None, **typed):
        """Open a form with this button, and send it. A blank that is not named keeps what it held."""
        seen = on or self.panel
        held = await self.open_form(label, seen)
        actor = self._actor(seen.raw.channel_id)
        return self._answer(await actor.submit_modal(self.last_result, held | typed))

    async def open_form(self, label, on=None):
        """Gives what each blank holds."""
        answer = await self.tap(label, on)
        assert self.last_result.modal, answer
        boxes = (each["component"] for each in self.last_result.modal["components"])
        return {box["custom_id"]: box.get("value", "") for box in boxes}

    async def tap_stale(self, button, on):
        """Tap a button that the message no longer has, as on a phone that is behind."""
        actor, data = self._actor(on.raw.channel_id), self.club.tap_data(button)
        return self._answer(await simcord.actors._component_interaction(actor, on.raw, data))

    async def pick(self, friend, on):
        """Choose someone in a message's menu of members."""
        return self._answer(await self.member.select(ResponseMessage(self.club.env, on.raw), [friend]))

    def _answer(self, result):
        assert result.acknowledged, "this interaction failed"
        # In words only, the panel that was tapped may have made way for a new one already.
        answer = result.response or next(iter(result.followups), None)
        return answer and Seen(answer._message)

    async def throw(self, *labels, on=None):
        panel = on or self.panel
        for label in labels:
            await self.tap(label, panel)
        await self.tap(next(label for label in panel.labels if label.startswith("Throw")), panel)

    async def take_turn(self, on=None):
        """Make some legal move, if the panel offers one. Queueing a card is no move."""
        panel = on or self.panel
        if "to queue it" in panel:
            return False
        if any(label.startswith("Throw") for label in panel.labels):
            await self.throw(*panel.cards[: 2 if "Pick two" in panel else 1], on=panel)
            return True
        moves = [label for label in panel.enabled if label in (*panel.cards, "Agree", "4")]
        if moves:
            await self.tap(moves[0], panel)
        return bool(moves)

    async def set(self, label):
        """Choose a setting, on whichever page has it."""
        page = await self.command("settings")
        if label not in page.labels:
            page = await self.tap("Counting, taps and talk", page)
        return await self.tap(label, page)

    async def say(self, line, on=None):
        """A stock line if it is one, and otherwise in their own words."""
        offered = await self.tap("Say", on)
        if line in offered.labels:
            return await self.tap(line, offered)
        return await self.fill_in("Your own words…", offered, words=line)

    async def take_hint(self):
        answer = await self.tap("Hint")
        return await self.tap("Show the hint", answer) if "Show the hint" in answer.labels else answer

    async def resign(self):
        await self.tap("Resign", await self.ask_to_resign())

    async def ask_to_resign(self):
        return await self.tap_rare("Resign")

    async def tap_rare(self, label, on=None):
        """One that is behind More, except on a panel in words only."""
        panel = on or self.panel
        return await self.tap(label, panel if label in panel.labels else await self.tap("More", panel))

    async def link_to_table(self, on=None):
        more = await self.tap("More", on)
        return more.buttons[more.labels.index("Table")]["url"]

    def close_dms(self):
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.club.env.inject_error("POST", path, status=403, code=50007, times=None)


class Club:
    def __init__(self, env, store, path, new_bot, database=None):
        self.env, self.store, self.path, self._new_bot = env, store, path, new_bot
        self._database = database
        self.guild = env.create_guild("The Pegs")
        self.channel = self.guild.create_text_channel("cribbage")
        self.ann, self.ben, self.cat = map(self.person, ("Ann", "Ben", "Cat"))

    @property
    def room(self):
        return self.env.bot.services.room

    def custom_id_of(self, button):
        """One that a test has made up is stamped as if the bot had just sent it."""
        made_up = button.keys() == {"custom_id"}
        return f"{button['custom_id']}~{self.store.runs.stamp}" if made_up else button["custom_id"]

    def tap_data(self, button):
        if "value" in button:
            return {"custom_id": button["custom_id"], "component_type": MENU, "values": [button["value"]]}
        return {"custom_id": self.custom_id_of(button), "component_type": BUTTON}

    def person(self, name):
        person = Person(self, self.env.create_user(name))
        person.join(self.guild)
        return person

    @property
    def bot_user(self):
        return simcord.builders.UserHandle(self.env, self.env.backend.bot_user)

    def moderator(self, **permissions):
        person = Person(self, self.env.create_user("Mo"))
        granted = discord.Permissions(manage_messages=True, **permissions)
        role = self.guild.create_role("mods", permissions=granted)
        person.join(self.guild, roles=[role])
        return person

    def thread(self):
        thread = self.env.backend.create_thread(self.channel.id, "a quiet corner", self.ann.id)
        return simcord.builders.ChannelHandle(self.env, self.guild, thread)

    def deny(self, **permissions):
        """Take permissions in the channel away from the bot."""
        _, denied = discord.PermissionOverwrite(**permissions).pair()
        overwrite = Overwrite(self.env.backend.bot_user.id, type=1, allow=0, deny=denied.value)
        self.env.backend.set_overwrite(self.channel.id, overwrite)

    def refuse(self, method, path, status, code=0):
        """Every such request, until `relent`."""
        self.env.inject_error(method, path, status=status, code=code, times=None)

    def relent(self):
        self.env.backend.faults.clear()

    def messages(self, channel=None, viewer=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        # The simulator announces every new thread, which Discord does only for one on an old message.
        sent = (stored[key] for key in sorted(stored) if stored[key].type != THREAD_CREATED)
        return [Seen(each) for each in sent if each.visible_to(viewer and viewer.id)]

    @property
    def last(self):
        return self.messages()[-1]

    @property
    def table(self):
        """The full one, or else a compact one."""
        live = [seen for seen in self.messages() if "My hand" in seen.labels]
        return (
            [seen for seen in live if "### Deal" in seen] or [seen for seen in live if "**Deal " in seen]
        )[-1]

    def picture(self, seen):
        return self.env.backend.cdn.get(seen.raw.attachments[0]["url"])

    def uploads(self):
        """The ids of all the files that any message holds."""
        messages = (each for channel in self.env.backend.messages.values() for each in channel.values())
        return {file["id"] for each in messages for file in each.attachments}

    def requests(self, method, path):
        return [sent for sent in self.env.http_requests if sent.method == method and path in sent.path]

    async def configure(self, **options):
        """Have a manager of the server run `/cribbage-setup`. Gives them, and the answer."""
        manager = self.moderator(manage_guild=True)
        options = {key.replace("_", "-"): value for key, value in options.items()}
        return manager, manager._answer(await manager.member.slash(self.channel, "cribbage-setup", **options))

    @property
    def threads(self):
        found = (each for each in self.env.backend.channels.values() if each.parent_id == self.channel.id)
        return [simcord.builders.ChannelHandle(self.env, self.guild, each) for each in found]

    async def challenge(self, host=None, friend=None, channel=None, **options):
        host, friend = host or self.ann, friend or self.ben
        return await friend.tap("Accept", await host.command("challenge", channel, friend=friend, **options))

    async def set_up(self, written, *players, **terms):
        """Seat players at a position written in `.crib` notation. Later deals come from the shuffle."""
        game = replace(read_game(written), secret=bytes(32))
        seated = tuple(
            Player(each.user.name, each.id) if isinstance(each, Person) else Player("Computer", level=each)
            for each in players or (self.ann, self.ben)
        )
        venue = Venue("#cribbage in The Pegs", self.channel.id, self.guild.id)
        setup = Setup(Terms(game.rules, **terms), seated, venue)
        with self.env._bot_scope():
            clock = fresh_clock(setup, self.room.stopwatch.read())
        record = await self.store.games.create(setup, game, clock, self.env.now().timestamp())
        await self.as_bot(self.room.resume())
        return record.id

    async def as_bot(self, work):
        """Run part of the bot on the simulator's clock, and wait for all that comes of it."""
        with self.env._bot_scope():
            task = asyncio.ensure_future(work)
        await self.env.settle()
        return task.result()

    async def play(self, *players, until=lambda: False):
        """Take turns until nobody has a move."""
        players = players or (self.ann, self.ben)
        while not until():
            for person in players:
                if await person.take_turn():
                    break
            else:
                return

    async def restart(self, *, down_for=0, clean=True, meanwhile=None):
        """`meanwhile` is called with the database closed."""
        if clean:
            await self.as_bot(self._stop())
        else:
            self.room.alarm.cancel()
        self.env.backend.advance_clock(down_for)
        if meanwhile:
            await self._database.aclose()
            meanwhile()
            self.store = await self._database.enter_async_context(open_store(self.path))
        await self.env.restart_bot(self._new_bot(self.store))

    async def _stop(self):
        await self.room.close()
        await self.env.bot.services.publishers.close(1)
        self.room.alarm.cancel()

    def run_sql(self, sql):
        """Behind the bot's back."""
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(sql).fetchall()

    def back_up(self, name="backup.db"):
        back_up(self.path, self.path.with_name(name))
        return self.path.with_name(name)

    def plain_copy(self, name="copy.db"):
        """One that nothing marks as a backup, as `cp` makes of a stopped bot's database."""
        copy_database(self.path, self.path.with_name(name))
        return self.path.with_name(name)

    async def restore(self, backup):
        """By the documented steps. With None, the bot begins on an empty database."""

        def swap():
            for file in self.path.parent.glob(f"{self.path.name}*"):
                file.unlink()
            if backup:
                shutil.copy(backup, self.path)

        await self.restart(meanwhile=swap)


def _check_all_was_finished(env):
    """No marker of `bot.render.parts` has reached Discord: not in a message, a thread's name or a file."""
    requests = (json.dumps(sent.json, ensure_ascii=False, default=str) for sent in env.http_requests)
    messages = (each for channel in env.backend.messages.values() for each in channel.values())
    attached = (file for each in messages for file in each.attachments)
    files = (
        env.backend.cdn.get(file["url"]).decode()
        for file in attached
        if file["filename"].endswith((".csv", ".crib"))
    )
    assert [each for each in (*requests, *files) if without_markers(each) != each] == []


@asynccontextmanager
async def rare_ticks():
    """The alarm looks at the clock every minute, which the simulator would step through, or even wait for."""
    with patch("bot.play.alarm.CHECK_SECONDS", 10**9):
        yield


@asynccontextmanager
async def open_club(path, seed=0, settings=SETTINGS):
    seeds = itertools.count(1000 * seed + 1)
    async with rare_ticks(), AsyncExitStack() as database:
        store = await database.enter_async_context(open_store(path))

        def new_bot(store):
            return CribbageBot(store, settings, shuffle=lambda: next(seeds).to_bytes(32))

        # Not `simcord.run`, whose context cannot be entered and left by a fixture's two different tasks.
        env = SteadyEnv(new_bot(store))
        await env.start()
        try:
            env.backend.edit_bot_profile("Cribbage")
            club = Club(env, store, path, new_bot, database)
            await env.settle()
            yield club
        finally:
            await env.shutdown()
        env.raise_errors()
        _check_all_was_finished(env)
        assert not hasattr(env.backend, "user_installs") or env.backend.user_installs.violations == []
