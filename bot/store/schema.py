"""The database's version, and the migrations that raise it."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"crib")
MIGRATIONS = sorted(
    (file for file in files("bot.store").joinpath("migrations").iterdir() if file.name.endswith(".sql")),
    key=lambda file: file.name,
)
VERSION = len(MIGRATIONS)
# On macOS a plain fsync stops at the drive's cache. Elsewhere `fullfsync` does nothing.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"


def migrate(path: Path) -> None:
    """Each step is one transaction, so a crash leaves the database at one version or the next."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; {DURABLE}")
        (current,) = connection.execute("PRAGMA user_version").fetchone()
        for version, script in enumerate(MIGRATIONS[current:], current + 1):
            connection.executescript(
                f"BEGIN IMMEDIATE; {script.read_text('utf-8')}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}; COMMIT"
            )


def let_it_shrink(path: Path) -> None:
    """A database from an earlier release must be written out afresh, once, before it can give space back."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if connection.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            connection.executescript(f"{DURABLE}; PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
