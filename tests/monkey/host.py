"""One life of the bot, from its start to a clean stop or a crash, joined to simcord's Discord."""

import asyncio
import logging
from contextlib import AsyncExitStack
from functools import partial

from simcord import _dpy_internals as internals
from simcord.backend import serializers
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

from bot.chat.client import CribbageBot
from bot.chat.serve import SAVE_SECONDS
from bot.settings import Settings
from bot.store import open_store
from bot.store.mending import rebuild_books
from tests.monkey.loop import SimulatedLoop

SETTINGS = Settings.model_construct(cribbage_pause=0.2)


class Life:
    def __init__(self, backend, chance, path, carry):
        """`carry(send, route, ...)` takes each of the bot's requests to Discord, or doesn't."""
        self._backend, self._path, self._carry = backend, path, carry
        self._stack = AsyncExitStack()
        self.loop = SimulatedLoop(backend.clock, chance)
        self.dead = False
        self._saved_at = backend.clock.elapsed

    def start(self, *, rebuild=False):
        """With `rebuild`, its host has first run `cribbage rebuild`."""
        webhooks = self._wired(FakeWebhookAdapter(self._backend))
        self._webhooks = internals.set_webhook_adapter(webhooks)
        self.loop.run_until_complete(self._start(rebuild))

    def _wired(self, transport):
        transport.request = partial(self._carry, transport.request)
        return transport

    async def _start(self, rebuild):
        backend = self._backend
        self.store = await self._stack.enter_async_context(open_store(self._path))
        # No crash here loses what the system has been given, so waiting for the disk would prove nothing.
        await self.store.database.run("PRAGMA synchronous = OFF")
        if rebuild:
            await rebuild_books(self.store.database)
        self.bot = bot = CribbageBot(self.store, SETTINGS)
        internals.install_http(bot, self._wired(FakeHTTPClient(backend, self.loop)))
        internals.set_guild_ready_timeout(bot, 0.1)
        state = internals.get_state(bot)
        bot.shard_count, state.shard_count, state.shard_ids = 1, 1, [0]
        gateway = ShardRouter(backend, state, bot.dispatch, 1, (0,))
        await bot.login("simcord.fake.token")
        backend.subscribers[:] = [partial(self.loop.call_soon, gateway.feed)]
        internals.install_shards(bot, gateway.shards)
        gateway.identify(0)
        for guild in backend.guilds.values():
            backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))

    def run_for(self, seconds):
        """The real process saves its clocks every few seconds. Of a long wait's saves, the last will do."""
        last = min(seconds, 1)
        if seconds > last:
            self.loop.run_for(seconds - last)
        if self.loop.time() - self._saved_at >= SAVE_SECONDS and self.stopwatch.running:
            self._saved_at = self.loop.time()
            room = self.bot.services.room
            self.loop.call_soon(room.tasks.spawn, room.save_clocks(), "saving the clocks")
        self.loop.run_for(last)

    @property
    def stopwatch(self):
        return self.bot.services.room.stopwatch

    def end(self, *, clean):
        self._backend.subscribers.clear()
        if clean:
            internals.clear_shards(self.bot)
            self.loop.run_until_complete(self.bot.close())
        # From here on, nothing that it does reaches Discord, the database or the log.
        self.dead = True
        logging.disable()
        try:
            self.loop.run_until_complete(self._unwind())
            self.loop.close()
        finally:
            logging.disable(logging.NOTSET)
            internals.reset_webhook_adapter(self._webhooks)

    async def _unwind(self):
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await self._stack.aclose()
