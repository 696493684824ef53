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
        reason = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"cannot use the database {path}: {reason}") from error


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
