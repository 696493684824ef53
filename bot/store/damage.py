"""Setting a damaged row aside, so that it costs that one thing and nothing else."""

import logging
from collections.abc import Callable, Iterable
from sqlite3 import Row
from typing import TypeVar

import aiosqlite

from bot.store.layout import Layout

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# What is done once a row has gone, mostly to derive it afresh. Each is given the row's values.
_AFTERWARDS = {
    "seats": (
        # With the seat goes the only sign of whose DM these name, which a deletion would need.
        "DELETE FROM bookmarks WHERE game_id = :game_id AND name = 'seat ' || :seat",
        "UPDATE games SET channel_id = 0 WHERE id = :game_id AND guild_id IS NULL",
    ),
    "days": (
        "INSERT OR IGNORE INTO days SELECT day, secret, unrated IS 'reopened' OR :reopened IS 1"
        " FROM attempts JOIN games ON id = game_id"
        " WHERE day = :day AND typeof(secret) = 'blob' ORDER BY id DESC LIMIT 1",
    ),
    # A game that has ended waits for its duel to open it. Its sequel, run again, finds the duel gone.
    "duels": (
        "UPDATE games SET due_at = 0 WHERE ended_at IS NOT NULL AND NOT booked"
        " AND iif(json_valid(terms), json_extract(terms, '$.origin.duel'), NULL) = :id",
    ),
    "servers": (
        "INSERT INTO servers (guild_id, season) SELECT :guild_id, iif(typeof(:season) = 'integer', :season,"
        " coalesce(max(CAST(period AS INTEGER)), 1)) FROM boards"
        " WHERE guild_id = :guild_id AND board = 'season'",
    ),
}


def as_text(stored: bytes) -> str:
    """sqlite3's own decoding would fail the whole query, and quote the text in its error."""
    return stored.decode(errors="replace")


def sort_out(rows: Iterable[Row], decode: Callable[[Row], _T]) -> tuple[list[_T], list[Row]]:
    """What the sound rows decode to, and the damaged rows."""
    decoded, damaged = [], []
    for row in rows:
        try:
            if row["sound"]:
                decoded.append(decode(row))
                continue
        except Exception:
            # Damage can raise anything, and the error is dropped because it may quote hidden cards.
            pass
        damaged.append(row)
    return decoded, damaged


async def set_aside(connection: aiosqlite.Connection, layout: Layout, row: Row) -> None:
    """Move it to the `damaged` table. A game stays, since its players' records hang from it."""
    table = layout.table
    if table == "games":
        await _set_game_aside(connection, row["id"])
        return
    game = "(SELECT id FROM games WHERE id = bad.game_id)" if layout.has("game_id") else "NULL"
    ((number,),) = await connection.execute_fetchall(
        f"INSERT INTO damaged (source, game_id, statement) SELECT '{table}', {game}, {layout.statement}"
        f" FROM {table} AS bad WHERE {row['locator']} RETURNING id"
    )
    await connection.execute(f"DELETE FROM {table} WHERE {row['locator']}")
    for statement in _AFTERWARDS.get(table, ()):
        await connection.execute(statement, dict(row))
    log.error("a row of %s is unreadable, and has been set aside as row %d of damaged", table, number)


async def _set_game_aside(connection: aiosqlite.Connection, game_id: int) -> None:
    """Stop waking it, or counting it as open."""
    await connection.execute("UPDATE games SET due_at = NULL, published = 1 WHERE id = ?", [game_id])
    await connection.execute(
        "UPDATE seats SET outcome = 'void' WHERE game_id = ? AND outcome = 'open'", [game_id]
    )
    if await connection.execute_fetchall(
        "INSERT INTO damaged (source, game_id) SELECT 'games', :id"
        " WHERE NOT EXISTS (SELECT 1 FROM damaged WHERE source = 'games' AND game_id = :id) RETURNING id",
        {"id": game_id},
    ):
        log.error("game %d is unreadable, and has been set aside", game_id)
