"""What is remembered of a player between games."""

from dataclasses import asdict
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.model.pace import Pace
from bot.model.player import HandPlace, Preferences
from bot.store.database import Database, Row

# Enough for everyone who is playing at one time.
CACHED = 4096

_MARKS = TypeAdapter(frozenset[str])


class _Known(NamedTuple):
    preferences: Preferences
    dm_channel_id: int | None


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Every tap and every redraw asks for these.
        self._cached: LRUCache[int, _Known] = LRUCache(CACHED)

    async def preferences(self, user_id: int) -> Preferences:
        return (await self._known(user_id)).preferences

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        columns = asdict(preferences) | {"muted": _MARKS.dump_json(preferences.muted).decode()}
        await self._database.run(
            f"INSERT INTO players (user_id, {', '.join(columns)}) VALUES (:user_id, :{', :'.join(columns)})"
            f" ON CONFLICT (user_id) DO UPDATE SET {', '.join(f'{name} = :{name}' for name in columns)}",
            columns | {"user_id": user_id},
        )
        self.invalidate(user_id)

    async def dm_channel(self, user_id: int) -> int | None:
        return (await self._known(user_id)).dm_channel_id

    async def save_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        await self._database.run(
            # From `seats`, so that a DM which outlasts its player's deletion does not bring their id back.
            "INSERT INTO players (user_id, dm_channel_id)"
            " SELECT user_id, ? FROM seats WHERE user_id = ? LIMIT 1"
            " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
            [channel_id, user_id],
        )
        self.invalidate(user_id)

    def invalidate(self, user_id: int) -> None:
        """After their row has been changed."""
        self._cached.pop(user_id, None)

    async def _known(self, user_id: int) -> _Known:
        if (known := self._cached.get(user_id)) is None:
            found = await self._database.row("players", "user_id = ?", [user_id], _known)
            known = self._cached[user_id] = found or _Known(Preferences(), None)
        return known


def _known(row: Row) -> _Known:
    preferences = Preferences(
        hand_place=HandPlace(row["hand_place"]),
        alerts=bool(row["alerts"]),
        words_only=bool(row["words_only"]),
        pace=None if row["pace"] is None else Pace(row["pace"]),
        counts_own=bool(row["counts_own"]),
        asks_first=bool(row["asks_first"]),
        hears_talk=bool(row["hears_talk"]),
        muted=_MARKS.validate_json(row["muted"]),
    )
    return _Known(preferences, row["dm_channel_id"])
