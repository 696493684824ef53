"""Damage to one value of one row, as a failing disk or a careless hand might do it."""

import re
import sqlite3
import struct
from contextlib import closing
from dataclasses import dataclass

# The record books, which the bot derives from its games.
BOOKS = ("results", "ratings", "boards", "all_hands", "attempts", "titles", "meetings")
_INTEGER_BITS, _REAL_BITS = (63, 62, 62, 52, 40), (63, 62, 61, 61, 60, 59)


@dataclass(frozen=True)
class Wound:
    table: str
    column: str
    # The whole row, as it was.
    row: dict
    value: object
    # Whether it is of the right type, and only the wrong number.
    wild: bool
    # SQL for the value as it was, and for finding the row for as long as it is damaged.
    old_literal: str
    locator: str

    def __str__(self):
        return f"{self.table}.{self.column}, {self.old_literal[:30]} before, where {self.locator[:120]}"

    @property
    def is_wild_id(self):
        return self.wild and (self.column == "id" or self.column.endswith("_id"))

    @property
    def looks_sound(self):
        """An id may be any number, and a figure any modest one, so nothing in the row gives it away."""
        return self.is_wild_id or (self.wild and abs(self.value) < 1000)

    @property
    def game(self):
        """The game that the row is part of, if any."""
        if self.table == "games":
            return self.row["id"]
        return self.row["game_id"] if self.table in ("seats", "bookmarks", "queues") else None

    def number_in(self, table):
        return self.row["id"] if self.table == table else None


def inflict(path, chance, earlier):
    """Any value of any row that is not yet damaged. None if the bot is writing, or SQLite refuses it."""
    with closing(_connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        tables = [name for (name,) in names.fetchall() if _sound_rows(connection, name, earlier)]
        columns = [(name, column) for name in tables for column in _declared_types(connection, name).items()]
        table, (column, declared) = chance.choice(columns)
        rows = _sound_rows(connection, table, earlier)
    # The newest rows are the likeliest to be read again.
    row = rows[-1 - int(len(rows) * chance.random() ** 2)]
    if isinstance(row[column], int | float) and chance.random() < 0.75:
        value = _with_a_bit_flipped(row[column], chance)
    elif row[column] is None and declared in ("INTEGER", "REAL") and chance.random() < 0.75:
        # In SQLite's files, NULL and 0 are one bit apart.
        value = chance.choice([0, 0, 2**62, -(2**40)])
    else:
        value = _of_another_type(declared, chance)
    try:
        return write(path, table, dict(row), column, value)
    except (sqlite3.IntegrityError, sqlite3.OperationalError):
        return None


def write(path, table, row, column, value):
    """`row` is as `rows_of` gives it."""
    with closing(_connect(path)) as connection, connection:
        keys = _key_columns(connection, table)

        def literal(each):
            return connection.execute("SELECT quote(?)", [each]).fetchone()[0]

        def where(values):
            return " AND ".join(f"{name} IS {literal(each)}" for name, each in values.items())

        key = {name: row[name] for name in keys}
        connection.execute(f"UPDATE {table} SET {column} = ? WHERE {where(key)}", [value])
        wild = isinstance(value, int | float) and _declared_types(connection, table)[column] != "BLOB"
        return Wound(table, column, row, value, wild, literal(row[column]), where(key | {column: value}))


def rows_of(path, table):
    with closing(_connect(path)) as connection:
        return [dict(row) for row in _sound_rows(connection, table, ())]


def _connect(path):
    connection = sqlite3.connect(path, timeout=0)
    connection.row_factory = sqlite3.Row
    return connection


def _declared_types(connection, table):
    return {each["name"]: each["type"] for each in connection.execute(f"PRAGMA table_info({table})")}


def _key_columns(connection, table):
    columns = connection.execute(f"PRAGMA table_info({table})")
    return [each["name"] for each in columns if each["pk"]] or ["rowid"]


def _sound_rows(connection, table, earlier):
    extra = ", rowid" if _key_columns(connection, table) == ["rowid"] else ""
    damaged = " OR ".join(f"({wound.locator})" for wound in earlier if wound.table == table)
    return connection.execute(f"SELECT *{extra} FROM {table} WHERE NOT ({damaged or 'FALSE'})").fetchall()


def _with_a_bit_flipped(number, chance):
    form, bits = ("q", _INTEGER_BITS) if isinstance(number, int) else ("d", _REAL_BITS)
    (stored,) = struct.unpack("Q", struct.pack(form, number))
    (flipped,) = struct.unpack(form, struct.pack("Q", stored ^ 1 << chance.choice(bits)))
    return flipped


def _of_another_type(declared, chance):
    # SQLite turns a number into text in a text column, so only a blob is wrong there.
    others = {"TEXT": [b"\xff\x00?"], "BLOB": ["damaged", 7]}
    return chance.choice(others.get(declared, ["damaged", b"\xff\x00?"]))


def explain(wounds, record):
    """Whether a logged error is only the report of one of these. Of any other game, it is a fault."""
    message = record.getMessage()
    if found := re.match(r"game (-?\d+)(?: is unreadable|: its clock is damaged)", message):
        spoiling = [wound for wound in wounds if wound.table in ("games", "seats")]
        return any(int(found[1]) in (wound.game, wound.value) for wound in spoiling)
    if found := re.match(r"a row of (\w+) is unreadable", message):
        # A wild number that nothing has noticed yet may be copied into the books.
        return any(wound.table == found[1] or (wound.wild and found[1] in BOOKS) for wound in wounds)
    return False
