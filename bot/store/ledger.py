"""A small file beside the database, for what a restore must not take back.

It holds a mark for each player who has deleted their data, and a count of how far the database had got.
The database is always written first, so the ledger is ahead only of a database that has been put back.
"""

import asyncio
import hashlib
import logging
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store.files import reported
from bot.store.schema import DURABLE

log = logging.getLogger(__name__)

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS deletions (id BLOB PRIMARY KEY, salt BLOB NOT NULL, mark BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS progress (copy INTEGER PRIMARY KEY, reports INTEGER NOT NULL);
"""


class Deletion(NamedTuple):
    """One player may be deleted more than once, so each time has an id of its own."""

    id: bytes
    salt: bytes
    mark: bytes

    @classmethod
    def of(cls, user_id: int, salt: bytes) -> "Deletion":
        return cls(secrets.token_bytes(16), salt, mark_of(user_id, salt))


class Entries(NamedTuple):
    reports: int
    deletions: Sequence[Deletion]


def mark_of(user_id: int, salt: bytes) -> bytes:
    return hashlib.sha256(salt + str(user_id).encode()).digest()


def ledger_path(database: Path) -> Path:
    """Not named like the `-wal` file, which is moved away with the database in a restore."""
    return database.with_name(f"{database.stem}.ledger")


def read_ledger(database: Path) -> Entries:
    """A damaged one is begun again, since the database has all that it held."""
    path = ledger_path(database)
    try:
        with _opened(path) as ledger:
            # Kept twice, so that one damaged number cannot pass for a restore.
            ((reports,),) = ledger.execute(
                "SELECT min(reports) FROM progress WHERE typeof(reports) = 'integer'"
            )
            deletions = ledger.execute(
                "SELECT * FROM deletions WHERE typeof(id) || typeof(salt) || typeof(mark) = 'blobblobblob'"
            )
            return Entries(reports or 0, list(map(Deletion._make, deletions)))
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        log.error("the ledger %s is damaged, so it is begun again from the database", path)
        path.unlink()
        return Entries(0, ())


async def write_ledger(database: Path, reports: int, deletions: Iterable[Deletion]) -> None:
    path = ledger_path(database)

    def write() -> None:
        with reported(path), _opened(path) as ledger:
            ledger.executemany("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", deletions)
            ledger.execute("REPLACE INTO progress VALUES (1, ?1), (2, ?1)", [reports])

    await asyncio.to_thread(write)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as ledger, ledger:
        ledger.executescript(f"{DURABLE}; {_SCHEMA}")
        yield ledger
