"""Starting on a database that has been put back, when people have seen what happened in the lost time."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.model.counts import Unrated
from bot.store.ledger import Entries
from bot.store.schema import DURABLE
from engine.shuffle import SECRET_BYTES

# Games' numbers after a restore are the seconds since this, so that they pass any given out before it.
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


def mark_as_backup(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{DURABLE}; CREATE TABLE IF NOT EXISTS backup_mark (unused)")


def catch_up(path: Path, ledger: Entries, now: float, *, new: bool) -> bool:
    """Bring a migrated database level with its ledger, in one commit. True if it turns out to be restored."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(f"{DURABLE}; BEGIN IMMEDIATE")
        marked = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_mark'").fetchone()
        ((reports,),) = connection.execute(
            "SELECT max(reports) FROM progress WHERE typeof(reports) = 'integer'"
        )
        # A plain copy has no mark, but it is behind the ledger.
        restored = bool(marked) or (not new and reports is not None and reports < ledger.reports)
        if restored:
            connection.executemany(
                "INSERT OR IGNORE INTO deletions_due SELECT ?1, ?2, ?3"
                " WHERE NOT EXISTS (SELECT 1 FROM deletions WHERE id = ?1)",
                ledger.deletions,
            )
            _reopen(connection)
            _renew_messages(connection, int(now))
            _skip_game_numbers(connection, int(now - _EPOCH))
            connection.execute("DROP TABLE IF EXISTS backup_mark")
        connection.executemany("INSERT OR IGNORE INTO deletions VALUES (?, ?, ?)", ledger.deletions)
        connection.execute(
            "REPLACE INTO progress VALUES (1, ?1), (2, ?1)", [max(reports or 0, ledger.reports)]
        )
    return restored


def _reopen(connection: sqlite3.Connection) -> None:
    """Any cards that were still secret may have been shown since."""
    connection.execute("UPDATE games SET unrated = ? WHERE ended_at IS NULL", [Unrated.REOPENED])
    connection.execute("UPDATE solos SET reopened = 1 WHERE ended_at IS NULL")
    connection.execute("UPDATE days SET reopened = 1")
    # Nothing has been dealt from these yet, so they can simply be drawn again.
    connection.execute(
        "UPDATE duels SET secret = randomblob(?) WHERE host_game IS NULL AND guest_game IS NULL",
        [SECRET_BYTES],
    )
    connection.execute("UPDATE runs SET cut_short = 1 WHERE last_ids IS NULL")


def _renew_messages(connection: sqlite3.Connection, now: int) -> None:
    """The players' newest panels may be from the lost time, so each gets a new one."""
    connection.execute("UPDATE games SET published = 0 WHERE ended_at IS NULL")
    connection.execute(
        "UPDATE bookmarks SET bookmark = CASE"
        " WHEN name NOT LIKE 'seat %' THEN json_set(bookmark, '$.reposts', ?1)"
        " ELSE json_set(bookmark, '$.restored_at', ?1, '$.resend', json('true'), '$.announced', NULL)"
        " END WHERE json_valid(bookmark) AND game_id IN (SELECT id FROM games WHERE ended_at IS NULL)",
        [now],
    )


def _skip_game_numbers(connection: sqlite3.Connection, floor: int) -> None:
    """The lost games' numbers are still in messages, and in the names of exported files."""
    ((given,),) = connection.execute(
        "SELECT max(seq) FROM sqlite_sequence WHERE name = 'games' AND typeof(seq) = 'integer'"
    )
    connection.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
    connection.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [max(floor, given or 0)])
