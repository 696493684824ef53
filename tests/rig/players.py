"""People on the rig, who play by reading their DMs and tapping buttons."""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from simcord.backend import serializers
from simcord.interactions import base_payload

from tests.chats import FORM, form_data
from tests.club import Seen

COMMAND, COMPONENT = 2, 3
DEFERRED, UPDATE = 5, 7
DEADLINE = 3


@dataclass
class Sent:
    """An interaction, and how it was answered."""

    at: float
    user_id: int
    custom_id: str | None
    record: object
    answered_at: float | None = None
    callback: int | None = None

    @property
    def is_move(self):
        return (self.custom_id or "").startswith(("crib:play:", "crib:throw:"))


class Crowd:
    """Everyone in one server, and a record of all that they have sent."""

    def __init__(self, discord):
        self.discord, self.backend = discord, discord.backend
        self.guild = discord.create_guild("Rig")
        self.people, self.sent = [], []
        # Each is told of every interaction as it is sent.
        self.watchers = []
        self._unanswered = {}
        self._written = defaultdict(set)
        discord.watchers.append(self._watch)

    def channel(self):
        return self.backend.create_channel(self.guild.id, "cribbage").id

    def person(self, name):
        user = self.backend.make_user(name)
        self.backend.add_member(self.guild.id, user.id, roles=[self.guild.members_role.id])
        self.people.append(user.id)
        return user.id

    def messages(self, channel_id):
        return [Seen(message) for message in self.backend.messages.get(channel_id, {}).values()]

    def dm_channel(self, user_id):
        return self.backend.get_dm_channel(user_id).id

    def wake_on_writes(self, channel_id, event):
        self._written[channel_id].add(event)

    def _watch(self, call):
        is_answer = call.path.endswith("/callback")
        if is_answer and (waiting := self._unanswered.pop(int(call.path.split("/")[2]), None)):
            sent, answered = waiting
            sent.answered_at, sent.callback = time.monotonic(), call.body["type"]
            answered.set()
        for event in self._written.get(int(call.message.get("channel_id", 0)), ()):
            event.set()

    async def command(self, user_id, channel_id, name, **options):
        root = self.backend.commands[None]["cribbage", 1]
        values = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        data = {
            "id": root["id"],
            "name": "cribbage",
            "type": 1,
            "options": [{"name": name, "type": 1, "options": values}],
        }
        return await self._send(user_id, channel_id, COMMAND, data)

    async def tap(self, user_id, seen, button):
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._send(user_id, seen.raw.channel_id, COMPONENT, data, seen.raw)

    async def fill_in(self, user_id, seen, button, **typed):
        """Open a form with this button, and send it."""
        opened = await self.tap(user_id, seen, button)
        data = form_data(opened.record.modal, typed)
        return await self._send(user_id, seen.raw.channel_id, FORM, data, seen.raw)

    def answer_to(self, sent):
        """The message that the bot answered with, if it did."""
        messages = self.backend.messages.get(sent.record.channel_id, {})
        return Seen(messages[sent.record.message_id]) if sent.record.message_id in messages else None

    def _interaction(self, user_id, channel_id, kind, data, message):
        if place := self.discord.installs.places.get(channel_id):
            return self.discord.installs.payload(place, user_id, kind, data, message)
        guild_id = self.backend.channels[channel_id].guild_id
        record, payload = base_payload(
            self.backend, type=kind, channel_id=channel_id, guild_id=guild_id, user_id=user_id, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        return record, payload

    async def _send(self, user_id, channel_id, kind, data, message=None):
        await self.discord.gateway.connected.wait()
        self.discord.tick()
        record, payload = self._interaction(user_id, channel_id, kind, data, message)
        sent, answered = Sent(time.monotonic(), user_id, data.get("custom_id"), record), asyncio.Event()
        self.sent.append(sent)
        self._unanswered[record.id] = sent, answered
        for watcher in self.watchers:
            watcher(sent)
        self.backend.emit("INTERACTION_CREATE", payload)
        with suppress(TimeoutError):
            await asyncio.wait_for(answered.wait(), DEADLINE)
        return sent


class Pair:
    """Two people who play each other by DM, a move every `pace` seconds."""

    def __init__(self, crowd, number, *, channel_id=None, pace=0.0, double_taps=0.0):
        self.crowd, self.number, self.pace, self.double_taps = crowd, number, pace, double_taps
        self.channel_id = channel_id or crowd.channel()
        self.people = [crowd.person(f"{name}{number}") for name in ("Ann", "Ben")]
        self.dms = [crowd.dm_channel(user_id) for user_id in self.people]
        self._chance = Random(number)
        self._since = 0
        self._news = asyncio.Event()
        for channel in self.dms:
            crowd.wake_on_writes(channel, self._news)

    def panel(self, seat):
        messages = reversed(self.crowd.backend.messages.get(self.dms[seat], {}).values())
        newest = next((message for message in messages if not message.is_ephemeral), None)
        return Seen(newest) if newest and newest.id > self._since else None

    @property
    def finished(self):
        return all(panel and "Rematch" in panel.labels for panel in map(self.panel, (0, 1)))

    async def play(self, most_moves=None):
        """One game. After `most_moves`, Ann resigns."""
        await self.start()
        await self.play_on(most_moves)
        while not self.finished:
            await self._resign()

    async def start(self):
        challenge = None
        while challenge is None:
            challenge = await self._challenge()
        self._since = challenge.id
        while "Accept" in challenge.labels and not self.panel(1):
            await self._tap(1, challenge, "Accept")
            await self._wait(lambda: self.panel(0) and self.panel(1), DEADLINE)

    async def _challenge(self):
        """Looked for in the channel, since an answer that was deferred is not the challenge itself."""
        sent = await self.crowd.command(self.people[0], self.channel_id, "challenge")
        while time.monotonic() < sent.at + 2 * DEADLINE:
            messages = reversed(self.crowd.backend.messages.get(self.channel_id, {}).values())
            for seen in map(Seen, takewhile(lambda message: message.id > sent.record.id, messages)):
                if "Accept" in seen.labels and f"**Ann{self.number}**" in seen:
                    return seen
            if sent.callback != DEFERRED:
                break
            await asyncio.sleep(0.05)
        return None

    async def play_on(self, most_moves=None):
        moves, due = 0, time.monotonic() + self.pace
        while not self.finished and moves != most_moves:
            await asyncio.sleep(due - time.monotonic())
            await self._wait(lambda: self.finished or self._choices())
            if choices := self._choices():
                due = max(due, time.monotonic() - self.pace / 2) + self.pace
                # With no pace to keep, both throw at the same moment.
                await asyncio.gather(*(self._move(*choice) for choice in choices[: 1 if self.pace else 2]))
                moves += 1

    def _choices(self):
        panels = ((seat, self.panel(seat)) for seat in (0, 1))
        return [(seat, panel) for seat, panel in panels if panel and set(panel.cards) & set(panel.enabled)]

    async def _move(self, seat, panel):
        for _ in range(6):
            cards = [card for card in panel.cards if card in panel.enabled and "✓" not in card]
            throw = next((label for label in panel.enabled if label.startswith("Throw")), None)
            if not cards:
                return
            sent = await self._tap(seat, panel, throw or self._chance.choice(cards))
            if sent.callback != UPDATE:
                await asyncio.sleep(0.2)
            if sent.is_move:
                return

    async def _tap(self, seat, seen, label):
        button = seen.buttons[seen.labels.index(label)]
        taps = 2 if self._chance.random() < self.double_taps else 1
        first, *_ = await asyncio.gather(
            *(self.crowd.tap(self.people[seat], seen, button) for _ in range(taps))
        )
        return first

    async def _resign(self):
        await self._wait(lambda: self.panel(0) and self.panel(0).buttons)
        panel = self.panel(0)
        more = self.crowd.answer_to(await self._tap(0, panel, "More")) if "More" in panel.labels else None
        if more and "Resign" in more.labels:
            asking = self.crowd.answer_to(await self._tap(0, more, "Resign"))
            if asking and "Keep playing" in asking.labels:
                await self._tap(0, asking, "Resign")
        await self._wait(lambda: self.finished, DEADLINE)

    async def _wait(self, ready, seconds=None):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not ready():
                    self._news.clear()
                    await self._news.wait()
