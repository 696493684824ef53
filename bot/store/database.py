"""Opening the database, and running statements on it safely from many coroutines."""

import asyncio
import logging
import math
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import aiosqlite
import filelock

from bot.errors import HostError
from bot.store.backups import back_up_before_upgrade
from bot.store.damage import COLUMNS, Column, Layout, as_text, set_aside, sort_out
from bot.store.files import check_exists, check_own_log, check_version, copy_database, read_only_uri, reported
from bot.store.ledger import read_ledger
from bot.store.restore import catch_up
from bot.store.schema import DURABLE, VERSION, let_it_shrink, migrate

log = logging.getLogger(__name__)

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]

_T = TypeVar("_T")

# Emptying the log keeps moves out while it waits for readers, so it hardly waits.
_CHECKPOINT_WAIT_MS = 50
_PAGES_A_COMMIT = 256


# Derives afresh what a table lacks. It is given the rows that have just been lost, if they are known.
Mender = Callable[["Transaction", Sequence[Row]], Awaitable[None]]


class Transaction:
    def __init__(
        self,
        connection: aiosqlite.Connection,
        layouts: Mapping[str, Layout],
        menders: Mapping[str, Mender],
        last_ids: Mapping[str, int],
    ) -> None:
        # By table. They become the database's if this is committed.
        self.last_ids = dict(last_ids)
        self._connection = connection
        self._layouts = layouts
        self._menders = menders

    async def rows(
        self, table: str, where: str, parameters: Parameters, decode: Callable[[Row], _T]
    ) -> list[_T]:
        """As `Database.rows`."""
        layout = self._layouts[table]
        select = _select(layout, where)
        decoded, damaged = sort_out(await self.run(select, parameters), decode)
        if not damaged:
            return decoded
        if mend := self._menders.get(table):
            for row in damaged:
                await self.run(f"DELETE FROM {table} WHERE {row['locator']}")
                log.error("a row of %s is unreadable, and is being derived again", table)
            await mend(self, damaged)
        else:
            for row in damaged:
                await set_aside(self._connection, layout, row)
        return sort_out(await self.run(select, parameters), decode)[0]

    async def sift(self, table: str, where: str, parameters: Parameters = ()) -> None:
        """As `Database.sift`."""
        await self.rows(table, f"({where}) AND NOT {self._layouts[table].sound}", parameters, dict)

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def run_many(self, sql: str, rows: Sequence[Parameters]) -> None:
        await self._connection.executemany(sql, rows)

    async def changes(self, sql: str, parameters: Parameters) -> bool:
        """Whether the statement found a row to change."""
        async with self._connection.execute(sql, parameters) as cursor:
            return cursor.rowcount > 0

    async def put(self, table: str, values: Mapping[str, object], verb: str = "INSERT") -> int:
        """Store a row, given by column. Gives its rowid."""
        sql = f"{verb} INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})"
        row = await self._connection.execute_insert(sql, values)
        assert row is not None
        return int(row[0])

    async def insert(self, table: str, values: Mapping[str, object]) -> int:
        """As `put`, for a thing whose id must be one that no earlier row has had."""
        new_id, last_id = await self.put(table, values), self.last_ids.get(table, 0)
        if new_id <= last_id:
            # SQLite's own count is damaged, so it has gone on from the highest row that is left.
            await self.run(f"DELETE FROM {table} WHERE id = ?", [new_id])
            await self.set_last_id(table, last_id)
            new_id = await self.put(table, values)
        self.last_ids[table] = new_id
        return new_id

    async def set_last_id(self, table: str, last_id: int) -> None:
        await self.run("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        await self.run("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])
        self.last_ids[table] = last_id


class Database:
    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        # Coroutines that share a connection would otherwise mix their transactions.
        self._lock = asyncio.Lock()
        self._layouts: dict[str, Layout] = {}
        self._last_ids: Mapping[str, int] = {}
        # By table, for those that are derived from others.
        self.menders: Mapping[str, Mender] = {}
        writer.text_factory = reader.text_factory = as_text

    async def layouts(self) -> Mapping[str, Layout]:
        """Found from the schema, so that no new table is forgotten."""
        if not self._layouts:
            columns: dict[str, list[Column]] = {}
            for table, *column in await self.read(COLUMNS):
                columns.setdefault(table, []).append(Column(*column))
            self._layouts = {table: Layout(table, tuple(found)) for table, found in columns.items()}
        return self._layouts

    async def rows(
        self,
        table: str,
        where: str,
        parameters: Parameters,
        decode: Callable[[Row], _T],
        *,
        slow: bool = False,
    ) -> list[_T]:
        """Whole rows, decoded. One of the wrong types, or for which `decode` raises, is mended or set aside.

        `slow` work is done on the reading connection, and decoded off the event loop.
        """
        select = _select((await self.layouts())[table], where)
        if slow:
            decoded, damaged = await asyncio.to_thread(sort_out, await self.read(select, parameters), decode)
        else:
            decoded, damaged = sort_out(await self.run(select, parameters), decode)
        if damaged and self._writer is not self._reader:
            async with self.transaction() as transaction:
                # Read again, since it may have been written over in the meantime.
                return await transaction.rows(table, where, parameters, decode)
        return decoded

    async def row(
        self, table: str, where: str, parameters: Parameters, decode: Callable[[Row], _T]
    ) -> _T | None:
        """The first of `rows`, if there is one."""
        return next(iter(await self.rows(table, where, parameters, decode)), None)

    async def sift(self, table: str, where: str, parameters: Parameters = (), *, slow: bool = True) -> None:
        """Mend or set aside any damaged rows among those that SQL is about to add up."""
        sound = (await self.layouts())[table].sound
        await self.rows(table, f"({where}) AND NOT {sound}", parameters, dict, slow=slow)

    async def empty_log(self) -> bool:
        """Drop the write-ahead log's old pages. False if a reader, such as a backup, needs them."""
        async with self._lock:
            with reported(self.path):
                run = Transaction(self._writer, self._layouts, self.menders, self._last_ids).run
                ((usual,),) = await run("PRAGMA busy_timeout")
                try:
                    await run(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
                    ((busy, _, _),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await run(f"PRAGMA busy_timeout = {usual}")
        return not busy

    async def shrink(self) -> None:
        """Give the file's unused pages back to the disk, a few at a time so that no move waits long."""
        ((unused,),) = await self.run("PRAGMA freelist_count")
        for _ in range(math.ceil(unused / _PAGES_A_COMMIT)):
            async with self._lock:
                with reported(self.path):
                    # As a script, since it frees one page for each step that it is run.
                    await self._writer.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_COMMIT})")
        await self.empty_log()

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """One statement, committed by the time that this returns."""
        async with self._lock:
            with reported(self.path):
                return list(await self._writer.execute_fetchall(sql, parameters))

    async def caught_up(self, seconds: float) -> None:
        """Wait behind all that is already waiting to be committed, but for no longer than this."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), self._lock:
                pass

    async def ids(self, sql: str, *parameters: object) -> list[int]:
        """For a query that selects one column."""
        return [row[0] for row in await self.run(sql, parameters)]

    async def changes(self, sql: str, parameters: Parameters) -> bool:
        """As `Transaction.changes`, in a commit of its own."""
        async with self.transaction() as transaction:
            return await transaction.changes(sql, parameters)

    async def next_due(self, table: str, after: float) -> float | None:
        """The table's first `due_at` that is later than this reading of the stopwatch."""
        # SQLite sorts text and blobs last, so `>= ''` finds any that is not a number.
        await self.sift(table, "due_at >= ''", slow=False)
        ((due_at,),) = await self.run(f"SELECT min(due_at) FROM {table} WHERE due_at > ?", [after])
        return None if due_at is None else float(due_at)

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """A query on a connection of its own, so that however long it takes, no move waits for it."""
        with reported(self.path):
            return list(await self._reader.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        layouts = await self.layouts()
        async with self._lock:
            with reported(self.path):
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    transaction = Transaction(self._writer, layouts, self.menders, self._last_ids)
                    yield transaction
                    await self._writer.commit()
                    self._last_ids = transaction.last_ids
                except BaseException:
                    # Its own error would hide the first, which may be the cancellation that stops the bot.
                    with suppress(sqlite3.Error):
                        await self._writer.rollback()
                    raise


class BaseStore:
    """The SQL for one kind of thing."""

    def __init__(self, database: Database) -> None:
        self._database = database


def _select(layout: Layout, where: str) -> str:
    return f"SELECT *, {layout.sound} AS sound, {layout.locator} AS locator FROM {layout.table} WHERE {where}"


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        with reported(path):
            stack.enter_context(_sole_writer(path))
            await asyncio.to_thread(_prepare, path)
            writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            await writer.executescript(f"{DURABLE}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            reader = await stack.enter_async_context(aiosqlite.connect(read_only_uri(path), uri=True))
        writer.row_factory = reader.row_factory = Row
        yield Database(path, writer, reader)


@asynccontextmanager
async def open_read_only(path: Path) -> AsyncIterator[Database]:
    """For commands that run beside the bot. It takes no lock, and changes nothing."""
    check_exists(path)
    async with AsyncExitStack() as stack:
        with reported(path):
            current = path
            if await asyncio.to_thread(check_version, path) < VERSION:
                # A migrated copy, so that no query has to know an older format.
                current = Path(stack.enter_context(TemporaryDirectory(prefix="cribbage-")), path.name)
                await asyncio.to_thread(copy_database, path, current)
                await asyncio.to_thread(migrate, current)
            reader = await stack.enter_async_context(aiosqlite.connect(read_only_uri(current), uri=True))
        reader.row_factory = Row
        yield Database(path, reader, reader)


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """The system drops this lock when the process dies, so a crash never leaves it behind."""
    if path.is_dir():
        raise HostError(f"cannot use the database {path}: it is a folder, not a file")
    if not path.parent.is_dir():
        raise HostError(f"cannot use the database {path}: there is no folder {path.parent}")
    lock = Path(f"{path.resolve()}.lock")
    # Made first, so that a folder which takes no files is not mistaken for a lock that is held.
    lock.touch()
    try:
        held = filelock.FileLock(lock).acquire(timeout=0)
    except filelock.Timeout:
        raise HostError(f"another cribbage bot is already running on the database {path}") from None
    with held:
        yield


def _prepare(path: Path) -> None:
    version = 0
    if path.exists():
        check_own_log(path)
        # Read-only, so that a database which is not ours to change is left exactly as it was.
        version = check_version(path)
        if not os.access(path, os.W_OK):
            raise HostError(f"cannot use the database {path}: it is read-only")
    else:
        # It holds every hand in play, so it is nobody else's to read.
        path.touch(mode=0o600)
    if 0 < version < VERSION:
        backup = back_up_before_upgrade(path, version)
        log.info(
            "Upgrading the database from format %d to %d, which older releases refuse. "
            "To go back, restore %s.",
            *(version, VERSION, backup),
        )
    migrate(path)
    try:
        let_it_shrink(path)
    except sqlite3.Error as error:
        log.warning("could not compact the database (%s), so that is left to the next start", error)
    if catch_up(path, read_ledger(path), time.time(), new=not version):
        log.info(
            "Started from a backup. The games that it reopens are unrated, and new games' numbers jump ahead."
        )
