import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.errors import HostError
from bot.store import open_store
from bot.store.database import Database, open_database
from bot.store.schema import VERSION


async def test_the_database_is_durable_and_private(tmp_path):
    path = tmp_path / "games.db"
    async with open_database(path) as database:
        settings = [
            (await database.run(f"PRAGMA {name}"))[0][0]
            for name in ("journal_mode", "synchronous", "user_version")
        ]
    assert settings == ["wal", 2, VERSION]
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("script", "cause"), [("PRAGMA user_version = 999", "newer release"), ("", "another program")]
)
async def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"CREATE TABLE theirs (x); {script}")
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        async with open_store(path):
            pass
    assert path.read_bytes() == before


async def test_a_cancelled_transaction_is_rolled_back(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        begun = asyncio.Event()

        async def write():
            async with database.transaction() as transaction:
                await transaction.run("UPDATE stopwatch SET reading = 9")
                begun.set()
                await asyncio.Event().wait()

        writing = asyncio.create_task(write())
        await begun.wait()
        writing.cancel()
        assert (await database.run("SELECT reading FROM stopwatch"))[0][0] == 0


async def test_a_rollback_that_fails_does_not_hide_a_cancellation(tmp_path):
    """Whoever got a StoreError instead would try again, and the bot would never stop."""

    class Failing(sqlite3.Connection):
        def rollback(self):
            raise sqlite3.OperationalError("disk I/O error")

    path = tmp_path / "games.db"
    async with aiosqlite.connect(path, isolation_level=None, factory=Failing) as connection:
        with pytest.raises(asyncio.CancelledError):
            async with Database(path, connection, connection).transaction():
                raise asyncio.CancelledError
