"""The database as a file, apart from the bot's own connections to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from bot.errors import HostError, StoreError


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"cannot use the database {path}: {reason_for(error)}") from error


def reason_for(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return str(error.strerror)
    # A full disk is this, and not SQLITE_FULL, when there is no room for the log's index.
    name = getattr(error, "sqlite_errorname", "")
    if name in ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE"):
        return f"{error}, most likely because the disk is full"
    return str(error)


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def check_exists(path: Path) -> None:
    if not path.is_file():
        raise HostError(f"there is no database at {path}: set CRIBBAGE_DATABASE to the bot's")


def copy_database(path: Path, target: Path) -> None:
    """One consistent moment of it, as a single private file."""
    target.touch(mode=0o600)
    with (
        connect_read_only(path) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def connect_read_only(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path), uri=True))
