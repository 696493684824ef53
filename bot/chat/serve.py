"""Running the bot as a process: connecting, watching its own health, and stopping cleanly."""

import asyncio
import itertools
import logging
import signal
import time
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.client import CribbageBot
from bot.chat.services import Services
from bot.errors import HostError
from bot.settings import Settings
from bot.store import Store, open_store

log = logging.getLogger(__name__)

CONNECT_ATTEMPTS = 4
STOP_SECONDS = 3.5
# The stopwatch is saved this often, so a crash gives players at most this much extra time.
SAVE_SECONDS = 10
REPORT_SECONDS = 60
# The expert is loaded once the start-up rush is over, unless a game needs it sooner.
WARM_SECONDS = 5
# A longer silence than this means that the process was frozen.
FROZEN_SECONDS = 5


async def serve(settings: Settings, token: str) -> None:
    """Run until SIGTERM or Ctrl+C."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(settings.cribbage_database) as store:
        running = asyncio.create_task(_connect(store, settings, token))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        finally:
            stopping.cancel()
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
    log.info("Stopped. Every game is saved.")


async def _connect(store: Store, settings: Settings, token: str) -> None:
    """Once it is connected, discord.py reconnects by itself. Only the first connection is retried here."""
    for attempt in range(1, CONNECT_ATTEMPTS + 1):
        try:
            await _run(CribbageBot(store, settings), token)
            return
        except discord.LoginFailure:
            raise HostError(
                "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the Developer Portal"
            ) from None
        except (discord.DiscordException, *failures.DROPPED) as error:
            if attempt == CONNECT_ATTEMPTS or not failures.will_pass(error):
                raise HostError(f"cannot connect to Discord: {failures.brief(error)}") from None
        await asyncio.sleep(attempt)


async def _run(bot: CribbageBot, token: str) -> None:
    watching = asyncio.create_task(_watch(bot.services))
    try:
        await bot.start(token)
    finally:
        watching.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.close(), STOP_SECONDS)


async def _watch(services: Services) -> None:
    room, publishers = services.room, services.publishers
    worst_lag, moves = 0.0, 0
    for second in itertools.count(1):
        before = time.monotonic()
        await asyncio.sleep(1)
        lag = time.monotonic() - before - 1
        worst_lag = max(worst_lag, lag)
        if lag > FROZEN_SECONDS:
            room.stopwatch.discount(lag)
        if second == WARM_SECONDS:
            room.workers.warm_up()
        if second % SAVE_SECONDS == 0 and room.stopwatch.running:
            await room.save_clocks()
        if second % REPORT_SECONDS == 0:
            log.info(
                "load: %d games in memory, %d moves a minute, %d requests queued; "
                "lag: event loop %.0f ms, slowest table %.1f s",
                room.tables_in_memory,
                room.changes - moves,
                publishers.sender.limiter.waiting,
                1000 * worst_lag,
                publishers.table_lag,
            )
            worst_lag, moves = 0.0, room.changes
