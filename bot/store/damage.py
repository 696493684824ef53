"""What a sound row is, and setting a damaged one aside, so that it costs that one thing and nothing else."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from sqlite3 import Row
from typing import NamedTuple, TypeVar

import aiosqlite

from bot.model.history import MOST_WINS
from bot.model.origin import RECORDS
from bot.model.stats import Board
from engine.cards import RANK_LETTERS, SUITS
from engine.computer import Level
from engine.figures import Figures
from engine.shuffle import SECRET_BYTES

COLUMNS = (
    'SELECT each.name, columns.name, lower(columns.type), columns."notnull", columns.pk'
    " FROM sqlite_master AS each, pragma_table_info(each.name) AS columns"
    " WHERE each.type = 'table' AND each.name NOT LIKE 'sqlite%' ORDER BY each.name, columns.cid"
)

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


def _one_of(values: Iterable[str]) -> str:
    return "(" + ", ".join(f"'{value}'" for value in values) + ")"


# As written, with the starter. A five-card hand is one shorter.
_HAND, _SHORT_HAND = (" ".join([f"[{RANK_LETTERS}][{SUITS}]"] * cards) for cards in (5, 4))
_RATING = "mu BETWEEN -1000 AND 1000 AND sigma BETWEEN 0.001 AND 100"
# More than any real total.
_MANY = 10**9
# Any Unix time until the year 5000. Much later ones have no date, and so no week or month on a board.
A_TIME = "BETWEEN 0 AND 1e11"
# A game's totals in its result. None comes near this, even with points lost to muggins.
_FIGURES = " AND ".join(f"{each.name} BETWEEN 0 AND 1000" for each in fields(Figures) if each.type is int)
# What a sound row holds to, beyond its columns' types, where SQL reads it with no decoder to object.
_RULES = {
    "games": f"length(secret) = {SECRET_BYTES} AND started_at {A_TIME} AND coalesce(ended_at {A_TIME}, TRUE)",
    "bookmarks": "name NOT GLOB '*[^ -~]*'",
    "days": f"length(secret) = {SECRET_BYTES} AND reopened IN (0, 1)",
    "seats": (
        f"outcome IN ('open', 'won', 'lost', 'void') AND coalesce({_RATING}, TRUE)"
        f" AND seat BETWEEN 0 AND {max(rules.seats for rules in RECORDS.values()) - 1}"
    ),
    "nights": f"announced BETWEEN 0 AND {_MANY}",
    "titles": f"players BETWEEN 1 AND {_MANY} AND won_at {A_TIME}",
    "season_cards": f"points BETWEEN 0 AND {_MANY} AND cards BETWEEN 1 AND {_MANY}",
    "rated_pairs": f"games BETWEEN 1 AND {_MANY}",
    "ratings": f"{_RATING} AND games BETWEEN 1 AND {_MANY}",
    "boards": (
        f"board IN {_one_of(Board)} AND value BETWEEN 0 AND {_MANY} AND games BETWEEN 1 AND {_MANY}"
        f" AND (board != 'hands' OR detail GLOB '{_HAND}')"
    ),
    "all_hands": f"points BETWEEN 0 AND 29 AND hands BETWEEN 1 AND {_MANY}",
    "attempts": (
        "day IS date(day) AND coalesce(margin BETWEEN -121 AND 121, TRUE)"
        " AND coalesce(accuracy BETWEEN 0 AND 100, TRUE)"
    ),
    "meetings": (
        f"one_id < other_id AND wins BETWEEN 0 AND {_MANY} AND losses BETWEEN 0 AND {_MANY}"
        " AND skunks_given BETWEEN 0 AND wins AND skunks_taken BETWEEN 0 AND losses"
        " AND most_won BETWEEN 0 AND wins AND most_lost BETWEEN 0 AND losses"
        " AND streak BETWEEN -most_lost AND most_won"
    ),
    "board_games": (
        f"one_id < other_id AND entered_at {A_TIME}"
        " AND max(one_score, other_score) = 121 AND min(one_score, other_score) BETWEEN 0 AND 120"
    ),
    "paper_tallies": (
        f"one_id < other_id AND wins BETWEEN 0 AND {MOST_WINS} AND losses BETWEEN 0 AND {MOST_WINS}"
        " AND skunks_given BETWEEN 0 AND wins AND skunks_taken BETWEEN 0 AND losses"
        " AND coalesce(withdrawn_by IN (one_id, other_id), TRUE)"
    ),
    "reminders": f"due_at {A_TIME} AND ignored BETWEEN 0 AND {_MANY}",
    "results": (
        f"replace(kind, '+hints', '') IN {_one_of(RECORDS)} AND (level IS NULL OR level IN {_one_of(Level)})"
        " AND won IN (0, 1) AND dealt_first IN (0, 1) AND best BETWEEN 0 AND 29"
        " AND skunks BETWEEN 0 AND 2 AND double_skunks BETWEEN 0 AND 2"
        f" AND ended_at {A_TIME} AND opens_at {A_TIME} AND {_FIGURES}"
        " AND coalesce(rating BETWEEN -100000 AND 100000, TRUE)"
        f" AND (best_cards = '' OR best_cards GLOB '{_HAND}' OR best_cards GLOB '{_SHORT_HAND}')"
    ),
}


class Column(NamedTuple):
    name: str
    type: str
    required: bool
    in_key: bool


@dataclass(frozen=True, slots=True)
class Layout:
    """A table's columns, as the schema declares them, and the SQL that follows from those."""

    table: str
    columns: tuple[Column, ...]

    def has(self, name: str) -> bool:
        return any(column.name == name for column in self.columns)

    @property
    def sound(self) -> str:
        """SQL for whether a row's values are of the right types."""
        types = (
            f"typeof({each.name}) IN {_one_of([each.type] if each.required else [each.type, 'null'])}"
            for each in self.columns
        )
        return f"({' AND '.join([*types, _RULES.get(self.table, 'TRUE')])})"

    @property
    def locator(self) -> str:
        """SQL that gives a condition for finding a row again, even one whose key is not valid text."""
        return " || ' AND ' || ".join(
            f"'{name} IS ' || iif(typeof({name}) = 'text',"
            f" printf('CAST(x''%s'' AS TEXT)', hex({name})), quote({name}))"
            for name in [column.name for column in self.columns if column.in_key] or ["rowid"]
        )

    @property
    def statement(self) -> str:
        """SQL that gives the statement which would store a row again."""
        names = [column.name for column in self.columns]
        values = " || ', ' || ".join(f"quote({name})" for name in names)
        return f"'REPLACE INTO {self.table} ({', '.join(names)}) VALUES (' || {values} || ')'"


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
