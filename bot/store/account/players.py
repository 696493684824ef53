"""What is remembered of a player between games."""

from bot.model.player import HandPlace, Preferences
from bot.store.database import Database


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.run("SELECT hand_place, alerts FROM players WHERE user_id = ?", [user_id])
        return Preferences(HandPlace(rows[0][0]), bool(rows[0][1])) if rows else Preferences()

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._database.run(
            "INSERT INTO players (user_id, hand_place, alerts) VALUES (?, ?, ?)"
            " ON CONFLICT (user_id) DO UPDATE SET hand_place = excluded.hand_place, alerts = excluded.alerts",
            [user_id, preferences.hand_place, preferences.alerts],
        )

    async def dm_channel(self, user_id: int) -> int | None:
        rows = await self._database.run("SELECT dm_channel_id FROM players WHERE user_id = ?", [user_id])
        return rows[0][0] if rows else None

    async def save_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        await self._database.run(
            "INSERT INTO players (user_id, dm_channel_id) VALUES (?, ?)"
            " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
            [user_id, channel_id],
        )
