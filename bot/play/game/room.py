"""The games being played: starting them, loading them again, and keeping their time."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.errors import StoreError, UnreadableGame
from bot.model import limits
from bot.model.counts import Unrated
from bot.model.game import GameRefusal
from bot.model.offer import LobbyRefusal, TooManyGames
from bot.model.origin import Origin
from bot.model.pace import HOUR
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.server import PlayElsewhere, ServerSettings, TableStyle
from bot.model.setup import Setup
from bot.model.venue import Venue
from bot.play.alarm import Alarm
from bot.play.game.clocks import Stopwatch, fresh_clock
from bot.play.game.outages import INTERRUPTION_SECONDS, Outages
from bot.play.game.table import Table, TableContext
from bot.play.workers import Workers
from bot.store import Store
from bot.store.game.games import Alongside
from bot.store.runs import SavedStopwatch, StopwatchStore
from bot.tasks import Tasks
from engine.computer import Level, choose
from engine.game import Game
from engine.shuffle import SECRET_BYTES
from engine.views import Phase

log = logging.getLogger(__name__)

_O = TypeVar("_O", bound=Origin)


RETRY_SECONDS = 60
RESUMED_AT_ONCE = 5
# After a crash, the latest moves are a little ahead of the stopwatch as it was saved. This is far more.
UNSAVED_SECONDS = HOUR

COMPUTER_RETRY_SECONDS = 10


def random_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


class Room:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        pause: float,
        shuffle: Callable[[], bytes] = random_secret,
        channel_exists: Callable[[int], bool] = lambda _: True,
    ) -> None:
        self.store = store
        self.now = now
        self.tasks = Tasks()
        self.workers = Workers()
        self.stopwatch = Stopwatch(now)
        self.alarm = Alarm(self._see_to_due, now, self.tasks)
        # Each is told of every change, after it is committed.
        self.watchers: list[Callable[[Table], None]] = []
        self.outage_watchers: list[Callable[[Setup, float, float], Awaitable[None]]] = []
        # Each is run when the alarm rings, and sets the alarm for its own next time.
        self.jobs: list[Callable[[], Awaitable[None]]] = [self._watch_clocks]
        self._sequels: dict[type, Callable[[Table, Any], Awaitable[None]]] = {}
        self._following: set[int] = set()
        self.changes = 0
        self._opened = False
        self.new_secret = shuffle
        self._channel_exists = channel_exists
        self._stopwatch_store = StopwatchStore(store.database)
        self._stopped_at: float | None = None
        # Games whose messages may be out of date since the last run, in the order that they are taken up.
        self._unresumed: dict[int, None] = {}
        self._outages = Outages()
        self._context = TableContext(
            store.games,
            now,
            self.stopwatch,
            self._outages,
            self._changed,
            self.outage_watchers,
        )
        self._computers = Computers(pause, self.workers, self.tasks)
        # Weak, so a game leaves memory when nothing is using it, and is never there twice.
        self._tables: WeakValueDictionary[int, Table] = WeakValueDictionary()
        self._loading = asyncio.Lock()
        self._seating = asyncio.Lock()

    @property
    def tables_in_memory(self) -> int:
        return len(self._tables)

    def on_result(self, kind: type[_O], sequel: Callable[[Table, _O], Awaitable[None]]) -> None:
        """Say what follows a game of this kind. After a crash it is run again, so it must bear repeating."""
        self._sequels[kind] = sequel

    async def open(self) -> None:
        saved = await self._stopwatch_store.load()
        self.stopwatch.set(saved.reading)
        self._outages.saved_at, self._outages.interrupted_at = saved.reading, saved.interrupted_at
        if saved.closed_at is None or self.now() - saved.closed_at >= INTERRUPTION_SECONDS:
            self._outages.interrupted_at = saved.reading
        await self._save_stopwatch()
        self._opened = True
        for table in await self.tables(await self.store.games.ahead_of(saved.reading + UNSAVED_SECONDS)):
            await table.restart_clock()

    async def resume(self, shown: Callable[[list[int]], Awaitable[None]] | None = None) -> None:
        """Begin to take up every game that was cut short in the middle of something.

        `shown` waits a little for games' messages, so that thousands of them crowd out nobody who is playing.
        """
        self._unresumed = dict.fromkeys(await self.store.games.unpublished())
        self.tasks.spawn(self._resume(shown), "resuming games")

    async def _resume(self, shown: Callable[[list[int]], Awaitable[None]] | None) -> None:
        while batch := list(islice(self._unresumed, RESUMED_AT_ONCE)):
            try:
                tables = await self.tables(batch)
            except StoreError as error:
                log.error("resuming games: %s; trying again in %d s", error, RETRY_SECONDS)
                await asyncio.sleep(RETRY_SECONDS)
                continue
            for table in tables:
                self.take_up(table)
            for damaged in batch:
                self._unresumed.pop(damaged, None)
            if shown and self._unresumed:
                await shown(batch)

    def take_up(self, table: Table) -> None:
        """Resume it now, if it is still waiting its turn."""
        if table.id in self._unresumed:
            self._changed(table)

    async def start_clocks(self) -> None:
        if self._stopped_at and time.monotonic() - self._stopped_at >= INTERRUPTION_SECONDS:
            self._outages.interrupted_at = self.stopwatch.read()
        self._stopped_at = None
        self.stopwatch.start()
        await self.alarm.ring()

    def stop_clocks(self) -> None:
        self._stopped_at = self._stopped_at or time.monotonic()
        self.stopwatch.stop()
        self.alarm.cancel()

    async def save_clocks(self, *, closing: bool = False) -> None:
        # If this fails, players get more time after a restart, which harms nobody.
        with suppress(StoreError):
            # Outages are kept only in memory, so the time that they owe is stored first.
            owed = self._outages.games() if closing else self._outages.games_long_owed(self.stopwatch.read())
            for table in await self.tables(owed):
                await table.save_time_owed()
            await self._save_stopwatch(closed_at=self.now() if closing else None)
            await self.store.deletions.report()

    async def _save_stopwatch(self, closed_at: float | None = None) -> None:
        reading = self.stopwatch.read()
        await self._stopwatch_store.save(SavedStopwatch(reading, self._outages.interrupted_at, closed_at))
        self._outages.saved_at = reading

    async def close(self) -> None:
        self.stop_clocks()
        await self.tasks.close()
        self.workers.close()
        # If the login failed, the stopwatch was never read, and its 0 would put off every deadline.
        if self._opened:
            await self.save_clocks(closing=True)

    async def start(
        self,
        setup: Setup,
        alongside: Alongside | None = None,
        *,
        secret: bytes | None = None,
        style: TableStyle | None = None,
        reopened: bool = False,
    ) -> Table:
        """With no `style`, the table has the one that suits its server and its channel.

        `reopened` says that the secret is from before a restore.
        """
        async with self._seating:
            if setup.follows:
                await self.check_not_followed(setup.follows)
            if setup.policy.limited:
                await self.check_venue(setup.venue)
                for player in setup.players:
                    await self.check_room_for(player)
            game = Game.start(setup.terms.rules, secret or self.new_secret(), setup.dealer)
            clock = fresh_clock(setup, self.stopwatch.read())
            style = style or await self._style_for(setup)
            unrated = Unrated.REOPENED if reopened else None
            record = await self.store.games.create(setup, game, clock, self.now(), alongside, style, unrated)
        table = self._tables.setdefault(record.id, Table(record, self._context))
        log.info("game %d: started (%s)", table.id, game.rules.name)
        self._changed(table)
        return table

    async def check_venue(self, venue: Venue) -> None:
        """Whether its server allows games to begin there now. A thread goes by its channel."""
        if venue.guild_id is None:
            return
        settings = await self.store.servers.settings(venue.guild_id)
        allowed = tuple(filter(self._channel_exists, settings.channels))
        if allowed and venue.channel_id not in allowed and venue.parent_id not in allowed:
            raise Refused(PlayElsewhere(allowed))

    async def _style_for(self, setup: Setup) -> TableStyle:
        venue = setup.venue
        settings = await self.store.servers.settings(venue.guild_id) if venue.guild_id else ServerSettings()
        if len(setup.people) == 1 and (not settings.computer_public or await self._follows_private(setup)):
            return TableStyle.NONE
        if not setup.policy.public:
            return TableStyle.COMPACT
        if venue.needs_taps:
            return TableStyle.SINGLE
        if settings.style is TableStyle.FULL and len(setup.people) == 1:
            # The channel's full table is left for games between people.
            return TableStyle.COMPACT
        if settings.style is TableStyle.FULL and venue.shared and not await self._take_full_table(setup):
            return TableStyle.THREAD
        return settings.style

    async def _follows_private(self, setup: Setup) -> bool:
        """A rematch is as private as the game before it."""
        before = await self.tables([setup.follows] if setup.follows else [])
        return any(table.record.place.style is TableStyle.NONE for table in before)

    async def _take_full_table(self, setup: Setup) -> bool:
        """A channel has one, since two would interleave. An old game with the computer gives it up."""
        channel_id = setup.venue.channel_id
        others = await self.tables(await self.store.games.open_in_channel(channel_id, TableStyle.FULL))
        holders = [other for other in others if other.scene().has_full_table_in(channel_id)]
        if any(len(holder.setup.people) > 1 for holder in holders):
            return False
        for holder in holders:
            await holder.give_up_full_table()
        return True

    async def check_not_followed(self, game_id: int) -> None:
        if await self.store.games.following(game_id):
            raise Refused(LobbyRefusal.REMATCH_BEGUN)

    async def check_room_for(self, player: Player) -> None:
        if player.user_id and len(await self.store.games.open_for(player.user_id)) >= limits.OPEN_GAMES:
            raise Refused(TooManyGames(player))

    async def forget_player(self, user_id: int) -> None:
        """Drop the finished games that still name them in memory, to be read afresh when next wanted."""
        async with self._loading:
            for table in list(self._tables.values()):
                if user_id in table.setup.people and table.result:
                    del self._tables[table.id]
        for table in list(self._tables.values()):
            if table.record.rival and table.record.rival.user_id == user_id:
                await table.forget_rival()

    async def table(self, game_id: int) -> Table:
        if table := self._tables.get(game_id):
            return table
        async with self._loading:
            return self._tables.get(game_id) or await self._load(game_id)

    async def tables(self, game_ids: Iterable[int]) -> list[Table]:
        """Those of these games that can be read."""
        found = []
        for game_id in game_ids:
            with suppress(Refused):
                found.append(await self.table(game_id))
        return found

    async def held_up(self, game_ids: Iterable[int]) -> list[Table]:
        """Those of these games that have an outage."""
        return await self.tables([game_id for game_id in game_ids if self._outages.of(game_id)])

    async def open_tables(self, user_id: int) -> list[Table]:
        return await self.tables(await self.store.games.open_for(user_id))

    async def _load(self, game_id: int) -> Table:
        try:
            record = await self.store.games.load(game_id)
        except UnreadableGame:
            raise Refused(GameRefusal.DAMAGED) from None
        if record is None:
            raise Refused(GameRefusal.UNKNOWN)
        table = self._tables.setdefault(game_id, Table(record, self._context))
        self._computers.prompt(table)
        return table

    def _changed(self, table: Table) -> None:
        self.changes += 1
        self._unresumed.pop(table.id, None)
        self.wake_at(table.record.clock.due_at)
        self._computers.prompt(table)
        for watcher in self.watchers:
            watcher(table)

    def wake_at(self, reading: float | None) -> None:
        """Ring the alarm by this reading of the stopwatch. While that is stopped, nothing can fall due."""
        if reading is not None and self.stopwatch.running:
            self.alarm.set_by(self.stopwatch.time_at(reading))

    async def _see_to_due(self) -> None:
        for job in self.jobs:
            with self._retried_later(job.__qualname__):
                await job()

    async def _watch_clocks(self) -> None:
        reading = self.stopwatch.read()
        for game_id in await self.store.games.due(reading):
            with self._retried_later(f"game {game_id}: its clock"), suppress(Refused):
                table = await self.table(game_id)
                if not table.result:
                    await table.watch_clock()
                elif game_id not in self._following:
                    # On its own, since a sequel may wait for the expert, and other games' clocks must not.
                    self._following.add(game_id)
                    # Its result must be posted ahead of whatever follows it.
                    self.take_up(table)
                    self.tasks.spawn(self._follow(table), f"game {game_id}: its sequel")
        self.wake_at(await self.store.games.next_due(reading))
        await self.save_clocks()

    async def _follow(self, table: Table) -> None:
        with self._retried_later(f"game {table.id}: its sequel"):
            origin = table.setup.terms.origin
            # Damage can make any finished game fall due.
            if origin.policy.has_sequel:
                await self._sequels[type(origin)](table, origin)
            await self.store.games.clear_due(table.id)
        self._following.discard(table.id)

    @contextmanager
    def _retried_later(self, what: str) -> Iterator[None]:
        """One thing that fails holds up no other."""
        try:
            yield
        except Exception as error:
            trace = not isinstance(error, StoreError)
            log.error("%s failed (%s); trying again in %d s", what, error, RETRY_SECONDS, exc_info=trace)
            self.alarm.set_by(self.now() + RETRY_SECONDS)


class Computers:
    """The computer's moves are chosen off the event loop, and then made as anyone's are."""

    def __init__(self, pause: float, workers: Workers, tasks: Tasks) -> None:
        self._pause = pause
        self._tasks = tasks
        self._playing: set[int] = set()
        self._workers = workers

    def prompt(self, table: Table) -> None:
        if table.computer_to_move is not None and table.id not in self._playing:
            self._playing.add(table.id)
            self._tasks.spawn(self._play(table), f"game {table.id}: the computer")

    async def _play(self, table: Table) -> None:
        try:
            while (seat := table.computer_to_move) is not None:
                await self._move(table, seat)
        finally:
            self._playing.discard(table.id)

    async def _move(self, table: Table, seat: int) -> None:
        view, level = table.seat_view(seat), table.setup.players[seat].level
        assert level is not None
        # Seeded, so that a restart or a replayed pack gets the same reply.
        chance = Random(f"{table.scene().fingerprint} {seat} {view.prompt}")
        think = self._workers.run_expert if level is Level.EXPERT else self._workers.run
        thinking = think(partial(choose, level, view, chance))
        # The pause runs beside the thinking, so that a forced card comes no sooner than a hard choice.
        pause = 0 if view.table.phase is Phase.THROW else self._pause
        try:
            action, _ = await asyncio.gather(thinking, asyncio.sleep(pause))
            await table.move(seat, view.prompt, action)
        except Exception as error:
            # Someone may resign while it thinks. After anything else the game is waiting, so it tries again.
            if not table.result:
                # A refusal would name a card that is still hidden.
                cause = error if isinstance(error, StoreError) else type(error).__name__
                log.error("game %d: the computer could not move (%s), and will try again", table.id, cause)
                await asyncio.sleep(COMPUTER_RETRY_SECONDS)
