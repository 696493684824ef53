import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.chat.publish.rate_limiter import Priority, RateLimiter
from bot.errors import HostError
from bot.store import open_store
from bot.store.archive import back_up
from bot.store.database import open_database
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


async def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    live, other, notes, backup = (
        tmp_path / name for name in ("live.db", "other.db", "notes.txt", "backup.db")
    )
    notes.write_text("Remember the milk. " * 20)
    async with open_store(live), open_store(other):
        back_up(live, backup)
        back_up(live, backup)
        for target in (live, tmp_path / "live.db-wal", other, notes, tmp_path, tmp_path / "no" / "b.db"):
            with pytest.raises(HostError):
                back_up(live, target)
    assert "milk" in notes.read_text()
    assert not list(tmp_path.glob(".backup*"))


async def test_hands_go_ahead_of_tables_in_the_budget():
    limiter, order = RateLimiter(per_second=20), []

    async def ask(priority):
        await limiter.turn(priority)
        order.append(priority)

    await asyncio.gather(*map(ask, [Priority.EDIT] * 6 + [Priority.POST, Priority.HAND]))
    assert order.index(Priority.HAND) < order.index(Priority.POST) < len(order) - 1
