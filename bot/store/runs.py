"""Telling whether a button was made for something in this database, or only for the same number in another.

Each start on a database is a run, with a random stamp that its buttons bear. A database that is empty, or an
earlier copy, gives out the same numbers again. But it has not had the later runs, and it knows where its own
numbers stood when each of the earlier ones ended.
"""

import math
import secrets
from collections.abc import Mapping
from statistics import median_low
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.database import BaseStore, Database, Row, Transaction

_STAMP_BITS = 39
_LAST_IDS = TypeAdapter(dict[str, int])
# The table of each thing that a button can name.
_TABLES = {"game": "games", "offer": "invitations", "duel": "duels", "event": "nights", "solo": "solos"}
_REDRAW = (
    "UPDATE games SET published = 0 WHERE ended_at IS NULL",
    "UPDATE duels SET due_at = 0 WHERE due_at IS NOT NULL",
    "UPDATE nights SET shown = '' WHERE active",
)


class _Run(NamedTuple):
    last_ids: Mapping[str, int]
    cut_short: bool


class Runs:
    def __init__(self, database: Database) -> None:
        self.stamp = str(secrets.randbits(_STAMP_BITS))
        self._database = database

    async def begin(self) -> None:
        async with self._database.transaction() as transaction:
            await _mend_last_ids(transaction)
            await transaction.run(
                "UPDATE runs SET last_ids = (SELECT json_group_object(name, seq) FROM sqlite_sequence"
                " WHERE typeof(name) = 'text' AND typeof(seq) = 'integer') WHERE last_ids IS NULL"
            )
            await transaction.run("INSERT INTO runs (stamp) VALUES (?)", [self.stamp])

    async def note_buttons(self, digest: str) -> bool:
        """Record which buttons this run knows. If the last run knew others, it has been upgraded.

        Then this gives True, and every open game, duel and event is marked to be drawn again.
        """
        async with self._database.transaction() as transaction:
            noted = await transaction.run(
                "SELECT buttons FROM runs WHERE buttons IS NOT NULL ORDER BY id DESC LIMIT 1"
            )
            upgraded = [row[0] for row in noted] != [digest]
            if upgraded:
                for statement in _REDRAW:
                    await transaction.run(statement)
            await transaction.run("UPDATE runs SET buttons = ? WHERE stamp = ?", [digest, self.stamp])
        return upgraded

    async def holds(self, stamp: str, numbers: Mapping[str, int]) -> bool:
        """Whether these numbers, on a button with this stamp, still mean what they did."""
        if stamp == self.stamp or not numbers:
            return True
        for run in await self._database.rows("runs", "stamp = ?", [stamp], _run):
            # Entrants are numbered within their event, so a restore may have given a number to someone else.
            if "entrant" in numbers and run.cut_short:
                return False
            named = ((table, numbers[name]) for name, table in _TABLES.items() if name in numbers)
            return all(number <= run.last_ids.get(table, 0) for table, number in named)
        return False


async def _mend_last_ids(transaction: Transaction) -> None:
    """SQLite keeps each in a single value. If that is damaged, the rows and the last run's note remain."""
    earlier = await transaction.rows("runs", "last_ids IS NOT NULL ORDER BY id DESC LIMIT 2", (), _run)
    for table in _TABLES.values():
        known = await transaction.run(
            f"SELECT coalesce(max(id), 0) FROM {table}"
            " UNION SELECT seq FROM sqlite_sequence WHERE name = ? AND typeof(seq) = 'integer'",
            [table],
        )
        if last_id := max([row[0] for row in known] + [run.last_ids.get(table, 0) for run in earlier]):
            await transaction.set_last_id(table, last_id)


def _run(row: Row) -> _Run:
    return _Run(_LAST_IDS.validate_json(row["last_ids"]), bool(row["cut_short"]))


class SavedStopwatch(NamedTuple):
    reading: float
    # The reading at which it last stood still for long, if it ever has.
    interrupted_at: float | None
    # The Unix time at which the bot stopped. None while it runs, and so after a crash.
    closed_at: float | None


class StopwatchStore(BaseStore):
    """The stopwatch that every clock goes by, from one run to the next."""

    async def load(self) -> SavedStopwatch:
        """The middle one of three copies of the reading, so that no damaged value can move every clock."""
        rows = await self._database.run(
            "SELECT reading, second_copy, third_copy, interrupted_at, closed_at FROM stopwatch"
        )
        *copies, interrupted_at, closed_at = map(_number, rows[0] if rows else [None] * 5)
        readings = [copy for copy in copies if copy is not None]
        return SavedStopwatch(median_low(readings or [0.0]), interrupted_at, closed_at)

    async def save(self, saved: SavedStopwatch) -> None:
        await self._database.run(
            "REPLACE INTO stopwatch (rowid, reading, second_copy, third_copy, interrupted_at, closed_at)"
            " VALUES (1, ?1, ?1, ?1, ?2, ?3)",
            saved,
        )


def _number(stored: object) -> float | None:
    return stored if isinstance(stored, float) and math.isfinite(stored) else None
