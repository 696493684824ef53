"""A league of any size, through the real room, store and standings, with nothing sent."""

import asyncio
import time
from functools import partial
from random import Random

import discord

from bot.chat.publish.live import Messages
from bot.chat.publish.publisher import PublisherPool
from bot.chat.publish.rate_limiter import RateLimiter
from bot.chat.publish.sender import Sender
from bot.chat.publish.standings import StandingsPublisher
from bot.model.event import EventOptions
from bot.model.pace import DAY
from bot.model.player import Player
from bot.model.venue import Venue
from bot.play.club.events import ClubEvents
from bot.play.game.room import Room
from engine.shuffle import SECRET_BYTES
from engine.tournament.state import Format

VENUE = Venue("#cribbage", 1, 1)


class Unsent(Sender):
    async def send(self, *_, **__):
        return 1

    async def edit(self, *_):
        pass


class League:
    def __init__(self, store):
        self.store, self._chance, self._days = store, Random(0), 0
        self.room = Room(store, self._now, 0, lambda: self._chance.randbytes(SECRET_BYTES))
        self.events = ClubEvents(self.room)
        self._sender = Unsent(
            discord.Client(intents=discord.Intents(guilds=True)), store, RateLimiter(1e9), 1
        )
        standings = PublisherPool(partial(StandingsPublisher, Messages(self._sender), lambda _: None))
        self.events.watchers.append(standings.changed)
        # By id. They are held here as their publishers would hold them.
        self.playing = {}
        self.room.watchers.append(self._note)

    def _now(self):
        return time.time() + self._days * DAY

    def _note(self, table):
        if not table.result:
            self.playing[table.id] = table

    async def start(self, players):
        await self.room.open()
        await self.room.start_clocks()
        host, *others = (Player(f"Player {number}", number) for number in range(1, players + 1))
        self.id = (await self.events.open(VENUE, host, Format.LEAGUE, EventOptions(days=1), None)).id
        for player in others:
            await self.events.join(self.id, player)
        await self.events.start(self.id)

    async def next_day(self, days=1):
        self._days += days
        await self.room.alarm.ring()
        await self._settle()

    async def end_games(self, count):
        """The oldest, with the clocks stopped so that their results are seen to together."""
        self.room.stop_clocks()
        ending = [self.playing.pop(game_id) for game_id in list(self.playing)[:count]]
        for table in ending:
            await table.concede(self._chance.randrange(2))
        await self.room.start_clocks()
        await self._settle()

    async def _settle(self):
        await self.room.tasks.drain()
        await self._sender.tasks.drain()
        await asyncio.sleep(0)
