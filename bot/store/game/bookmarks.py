"""Which of a game's messages have been sent, so that a restart carries on from there."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.store.database import Database

_B = TypeVar("_B")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class BookmarkStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, game_id: int, name: str, kind: type[_B]) -> _B | None:
        found: list[_B] = await self._database.rows(
            "bookmarks",
            "game_id = ? AND name = ?",
            [game_id, name],
            lambda row: _adapter(kind).validate_json(row["bookmark"]),
        )
        return next(iter(found), None)

    async def save(self, game_id: int, name: str, bookmark: object) -> None:
        await self._database.run(
            # It does nothing if the game has just been erased with its server, or the seat's player deleted.
            "INSERT OR REPLACE INTO bookmarks SELECT id, :name, :bookmark FROM games WHERE id = :id"
            " AND (:name NOT LIKE 'seat %' OR :name IN"
            " (SELECT 'seat ' || seat FROM seats WHERE game_id = :id AND user_id IS NOT NULL))",
            {"id": game_id, "name": name, "bookmark": _adapter(type(bookmark)).dump_json(bookmark).decode()},
        )
