"""Running the bot as a process: logging in, watching its own health, and stopping cleanly."""

import asyncio
import itertools
import logging
import signal
import time
from collections.abc import Collection, Coroutine
from contextlib import suppress
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import aiohttp
import discord

from bot.chat import failures
from bot.chat.client import CribbageBot
from bot.chat.install import make_add_app_bring_the_bot
from bot.chat.services import Services
from bot.errors import HostError, StoreError
from bot.process.health import BotState, DmState, Pulse, keep_beating
from bot.process.runtime import version
from bot.settings import Settings
from bot.store import Store, open_store
from bot.store.backups import keep_daily_backups

STOP_SECONDS = 3.5
# The stopwatch is saved this often, so a crash gives players at most this much extra time.
SAVE_SECONDS = 10
REPORT_SECONDS = 60
# The expert is loaded once the start-up rush is over, unless a game needs it sooner.
WARM_SECONDS = 5
# A longer silence than this means that the process was frozen.
FROZEN_SECONDS = 5


if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the Developer Portal, and put the new one "
    "in the environment or in .env"
)
NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate: on macOS, run Install Certificates.command, in Python's "
    "folder under Applications; elsewhere install ca-certificates, or set SSL_CERT_FILE to a proxy's bundle"
)
# Left for discord.py, which logs in again by itself when Discord ends a session.
SPARE_LOGINS = 50
_UNAUTHORIZED, _AUTHENTICATION_FAILED = 401, 4004
# OpenSSL's "not yet valid" and "expired", which a machine that has just booted gets until its clock is set.
_WRONG_DATE = (9, 10)


def hosts_fault(error: BaseException) -> str | None:
    """What the host must do, if no amount of waiting will mend this."""
    match error:
        case discord.LoginFailure():
            return TOKEN_REJECTED
        case discord.HTTPException() if error.status == _UNAUTHORIZED:
            return TOKEN_REJECTED
        case discord.ConnectionClosed() if error.code == _AUTHENTICATION_FAILED:
            return TOKEN_REJECTED
        case aiohttp.ClientConnectorCertificateError():
            wrong_date = getattr(error.certificate_error, "verify_code", None) in _WRONG_DATE
            return None if wrong_date else NO_CERTIFICATES
    return None


def cause_of(error: BaseException) -> BaseException:
    """discord.py wraps whatever goes wrong in asking for the gateway's address."""
    return (error.__cause__ or error) if isinstance(error, discord.GatewayNotFound) else error


def seconds_before_login(limit: "SessionStartLimit", shards: int) -> float:
    """No wait until half of the day's logins are used. The rest are spread over what is left of the day."""
    if limit["remaining"] > limit["total"] / 2:
        return 0
    starts_left = (limit["remaining"] - SPARE_LOGINS) // shards
    return limit["reset_after"] / 1000 / max(1, starts_left)


async def wait_for_gateway(client: discord.Client) -> None:
    """Discord resets the token of a bot that logs in too often, as one in a crash loop would.

    The count is Discord's own, so it takes in every restart, whatever became of this machine's files.
    """
    shards, url, limit = await client.http.get_bot_gateway()
    if wait := seconds_before_login(limit, shards):
        log.warning(
            "only %d of Discord's %d logins a day are left, so this one waits %.0f s: is the bot crashing?",
            limit["remaining"],
            limit["total"],
            wait,
        )
        await asyncio.sleep(wait)
    # This uses no login, and raises if the gateway is down. discord.py would try it again with no back-off.
    socket = await client.http.ws_connect(url)
    await socket.close()


class TokenWatch:
    """Notices a token that is reset under a running bot. Make it before the client logs in."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._doubted = asyncio.Event()
        assert client.http.http_trace is not None
        client.http.http_trace.on_request_end.append(self._answered)

    async def _answered(self, _: object, __: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        # An interaction's own token, which lapses as a matter of course, goes in the URL.
        if end.response.status == _UNAUTHORIZED and "Authorization" in end.headers:
            self._doubted.set()

    async def run(self) -> None:
        """Raises once Discord confirms it, since one stray 401 should not stop the bot."""
        while await self._doubted.wait():
            try:
                await self._client.application_info()
            except failures.FAILURES as error:
                if hosts_fault(error) == TOKEN_REJECTED:
                    raise
            self._doubted.clear()


async def serve(settings: Settings, token: str) -> None:
    """Run until SIGTERM or Ctrl+C."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(settings.cribbage_database) as store:
        runner = _Runner(store, settings, token)
        await _until_one_ends(
            stop.wait(), keep_beating(settings.cribbage_database, runner.pulse), runner.run()
        )
    log.info("Stopped. Every game is saved.")


class _Runner:
    """Once it is connected, discord.py reconnects by itself. Until then, each attempt is a new client."""

    def __init__(self, store: Store, settings: Settings, token: str) -> None:
        self._store, self._settings, self._token = store, settings, token
        self._bot: CribbageBot | None = None
        self._announced = False

    def pulse(self) -> Pulse:
        if self._bot is None:
            return Pulse(BotState.DISCONNECTED, DmState.OPEN)
        state = BotState.CONNECTED if self._bot.connected else BotState.DISCONNECTED
        return Pulse(state, self._bot.services.sender.new_dms.state)

    async def run(self) -> None:
        try:
            await failures.persistently(self._attempt, "connecting to Discord")
        except discord.DiscordException as error:
            raise HostError(f"cannot connect to Discord: {failures.brief(error)}") from None

    async def _attempt(self) -> None:
        try:
            await self._run(CribbageBot(self._store, self._settings))
        except StoreError as error:
            # A failing database is not an outage of Discord, so it must not be retried as one.
            raise HostError(str(error)) from None
        except (discord.DiscordException, *failures.DROPPED) as error:
            cause = cause_of(error)
            if advice := hosts_fault(cause):
                raise HostError(advice) from None
            self._announce()
            raise cause from None

    def _announce(self) -> None:
        """Log the version, once. It waits for a try at logging in, so a bad token gets only its own line."""
        if not self._announced:
            self._announced, database = True, self._settings.cribbage_database.resolve()
            log.info("cribbage-bot %s, on the database %s", version(), database)

    async def _run(self, bot: CribbageBot) -> None:
        self._bot, others = bot, asyncio.all_tasks()
        try:
            await _until_one_ends(TokenWatch(bot).run(), _watch(bot.services), self._connect(bot))
        finally:
            self._bot = None
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.close(), STOP_SECONDS)
            # discord.py leaves its event handlers running, and they would find the database closed.
            await _cancel(asyncio.all_tasks() - others)

    async def _connect(self, bot: CribbageBot) -> None:
        await bot.login(self._token)
        self._announce()
        bot.services.room.tasks.spawn(make_add_app_bring_the_bot(bot), "the install settings")
        backups = keep_daily_backups(self._settings.cribbage_database, self._settings.cribbage_backups)
        bot.services.room.tasks.spawn(backups, "the daily backups")
        await wait_for_gateway(bot)
        await bot.connect()


async def _until_one_ends(*work: Coroutine[Any, Any, object]) -> None:
    """Run these together until one ends. Then cancel the others, and raise whatever ended it."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _cancel(tasks)
    next(task for task in tasks if task in done).result()


async def _cancel(tasks: Collection[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _watch(services: Services) -> None:
    """Each second: notice a freeze, and when they are due, save the clocks and log the load."""
    room, publishers = services.room, services.publishers
    worst_lag, moves = 0.0, 0
    for second in itertools.count(1):
        before = time.monotonic()
        await asyncio.sleep(1)
        lag = time.monotonic() - before - 1
        worst_lag = max(worst_lag, lag)
        if lag > FROZEN_SECONDS:
            room.stopwatch.discount(lag)
        if second == WARM_SECONDS and services.is_new_release:
            room.tasks.spawn(room.workers.compile_expert(), "compiling the expert")
        if second % SAVE_SECONDS == 0 and room.stopwatch.running:
            await room.save_clocks()
        if second % REPORT_SECONDS == 0:
            log.info(
                "load: %d games in memory, %d moves a minute, %d requests queued, "
                "%d games short of pictures; "
                "lag: event loop %.0f ms, slowest table %.1f s",
                room.tables_in_memory,
                room.changes - moves,
                publishers.sender.limiter.waiting,
                publishers.giving_way,
                1000 * worst_lag,
                publishers.table_lag,
            )
            worst_lag, moves = 0.0, room.changes
