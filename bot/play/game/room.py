"""The games being played: starting them, loading them again, and keeping their time."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bot.errors import StoreError, UnreadableGame
from bot.model import limits
from bot.model.game import GameRefusal
from bot.model.lobby import LobbyRefusal, TooManyGames
from bot.model.origin import Origin
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.server import ServerSettings, TableStyle
from bot.model.setup import Setup
from bot.model.venue import Reach
from bot.play.alarm import Alarm
from bot.play.game.clocks import Stopwatch, fresh_clock
from bot.play.game.computers import Computers
from bot.play.game.outages import Breakdown, Outages
from bot.play.game.table import Table, TableContext
from bot.play.workers import Workers
from bot.store import Store
from bot.store.game.games import Alongside
from bot.tasks import Tasks
from engine.game import Game
from engine.shuffle import SECRET_BYTES

log = logging.getLogger(__name__)

_O = TypeVar("_O", bound=Origin)


RETRY_SECONDS = 60


def random_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


class Room:
    def __init__(
        self,
        store: Store,
        now: Callable[[], float],
        pause: float,
        shuffle: Callable[[], bytes] = random_secret,
    ) -> None:
        self.store = store
        self.now = now
        self.tasks = Tasks()
        self.workers = Workers(self.tasks)
        self.stopwatch = Stopwatch(now)
        self.alarm = Alarm(self._see_to_due, now, self.tasks)
        # Each is told of every change, after it is committed.
        self.watchers: list[Callable[[Table], None]] = []
        # Each is run when the alarm rings, and sets the alarm for its own next time.
        self.jobs: list[Callable[[], Awaitable[None]]] = [self._watch_clocks]
        self._sequels: dict[type, Callable[[Table, Any], Awaitable[None]]] = {}
        self._following: set[int] = set()
        self.changes = 0
        self._opened = False
        self.new_secret = shuffle
        self._context = TableContext(store.games, now, self.stopwatch, Outages(), self._changed)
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
        self.stopwatch.set(await self.store.games.stopwatch_reading())
        self._context.outages.saved_at = self.stopwatch.read()
        self._opened = True

    async def resume(self) -> None:
        """Take up every game that was cut short in the middle of something."""
        for game_id in await self.store.games.unpublished():
            with suppress(Refused):
                self._changed(await self.table(game_id))

    async def start_clocks(self) -> None:
        self.stopwatch.start()
        await self.alarm.ring()

    def stop_clocks(self) -> None:
        self.stopwatch.stop()
        self.alarm.cancel()

    async def save_clocks(self, *, closing: bool = False) -> None:
        # If this fails, players get more time after a restart, which harms nobody.
        with suppress(StoreError):
            # Outages are kept only in memory, so the time that they owe is stored first.
            owed = self._context.outages.games(None if closing else Breakdown.SAVING)
            for table in await self.tables(owed):
                await table.save_time_owed()
            await self.store.games.save_stopwatch(reading := self.stopwatch.read())
            self._context.outages.saved_at = reading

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
    ) -> Table:
        """With no `style`, the table has the one that suits its server and its channel."""
        async with self._seating:
            if setup.follows:
                await self.check_not_followed(setup.follows)
            if setup.policy.limited:
                for player in setup.players:
                    await self.check_room_for(player)
            game = Game.start(setup.terms.rules, secret or self.new_secret(), setup.dealer)
            clock = fresh_clock(setup, self.stopwatch.read())
            style = style or await self._style_for(setup)
            record = await self.store.games.create(setup, game, clock, self.now(), alongside, style)
        table = self._tables.setdefault(record.id, Table(record, self._context))
        log.info("game %d: started (%s)", table.id, game.rules.name)
        self._changed(table)
        return table

    async def _style_for(self, setup: Setup) -> TableStyle:
        venue = setup.venue
        settings = await self.store.servers.settings(venue.guild_id) if venue.guild_id else ServerSettings()
        if len(setup.people) == 1 and not settings.computer_public:
            return TableStyle.NONE
        if not setup.policy.public:
            return TableStyle.COMPACT
        if venue.reach is Reach.INTERACTIONS:
            return TableStyle.SINGLE
        if settings.style is TableStyle.FULL and venue.shared:
            # Two full tables in one channel would interleave.
            others = await self.tables(
                await self.store.games.open_in_channel(venue.channel_id, TableStyle.FULL)
            )
            if any(other.scene().has_full_table_in(venue.channel_id) for other in others):
                return TableStyle.THREAD
        return settings.style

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
                    self.tasks.spawn(self._follow(table), f"game {game_id}: its sequel")
        self.wake_at(await self.store.games.next_due(reading))
        await self.save_clocks()

    async def _follow(self, table: Table) -> None:
        with self._retried_later(f"game {table.id}: its sequel"):
            origin = table.setup.terms.origin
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
