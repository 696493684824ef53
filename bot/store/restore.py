"""Starting on a restored backup, when Discord still holds messages from the time that was lost."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.files import connect_read_only
from bot.store.schema import DURABLE

# Ids after a restore are counted from here, so that they pass any that were given out before it.
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


def is_backup(path: Path) -> bool:
    """A database that a bot has run on is in WAL mode, and a backup is not."""
    with connect_read_only(path) as connection:
        return bool(connection.execute("PRAGMA journal_mode").fetchone() != ("wal",))


def mark_as_backup(path: Path) -> None:
    """Leave a note that, if this copy is ever restored, its players' newest panels may be dead."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{DURABLE}; CREATE TABLE IF NOT EXISTS backup_mark (unused)")


def take_up_backup(path: Path, now: float) -> None:
    """Safe to repeat, and for any format."""
    with closing(sqlite3.connect(path)) as connection, connection:
        tables = dict(connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
        for table in (name for name, sql in tables.items() if "AUTOINCREMENT" in sql):
            # Players read games' numbers, so those are kept shorter.
            floor = int((now - _EPOCH) * (1 if table == "games" else 1000))
            given = connection.execute(
                "SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [table]
            ).fetchone()
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            connection.execute(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", [table, max(floor, given[0] or 0)]
            )
        if "backup_mark" in tables:
            _renew_messages(connection, int(now))
            connection.execute("DROP TABLE backup_mark")


def _renew_messages(connection: sqlite3.Connection, now: int) -> None:
    connection.execute("UPDATE games SET published = 0 WHERE ended_at IS NULL")
    connection.execute(
        "UPDATE bookmarks SET bookmark = CASE"
        " WHEN name NOT LIKE 'seat %' THEN json_set(bookmark, '$.reposts', ?1)"
        " ELSE json_set(bookmark, '$.restored_at', ?1, '$.resend', json('true'), '$.announced', NULL)"
        " END WHERE json_valid(bookmark) AND game_id IN (SELECT id FROM games WHERE ended_at IS NULL)",
        [now],
    )
