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
        rows = await self._database.run(
            "SELECT bookmark FROM bookmarks WHERE game_id = ? AND name = ?", [game_id, name]
        )
        return _adapter(kind).validate_json(rows[0][0]) if rows else None

    async def save(self, game_id: int, name: str, bookmark: object) -> None:
        await self._database.run(
            # From `games`, so that it does nothing if the game has just been erased with its server.
            "INSERT OR REPLACE INTO bookmarks SELECT id, ?, ? FROM games WHERE id = ?",
            [name, _adapter(type(bookmark)).dump_json(bookmark).decode(), game_id],
        )
