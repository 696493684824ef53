"""What is remembered of a player between games."""

from operator import itemgetter

from bot.model.pace import Pace
from bot.model.player import HandPlace, Preferences
from bot.store.database import Database, Row


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        found = await self._database.rows("players", "user_id = ?", [user_id], _preferences)
        return next(iter(found), Preferences())

    async def save_preferences(self, user_id: int, preferences: Preferences) -> None:
        await self._database.run(
            "INSERT INTO players (user_id, hand_place, alerts, words_only, pace) VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (user_id) DO UPDATE SET hand_place = ?2, alerts = ?3, words_only = ?4, pace = ?5",
            [user_id, preferences.hand_place, preferences.alerts, preferences.words_only, preferences.pace],
        )

    async def dm_channel(self, user_id: int) -> int | None:
        found = await self._database.rows("players", "user_id = ?", [user_id], itemgetter("dm_channel_id"))
        return next(iter(found), None)

    async def save_dm_channel(self, user_id: int, channel_id: int | None) -> None:
        await self._database.run(
            # From `seats`, so that a DM which outlasts its player's deletion does not bring their id back.
            "INSERT INTO players (user_id, dm_channel_id)"
            " SELECT user_id, ? FROM seats WHERE user_id = ? LIMIT 1"
            " ON CONFLICT (user_id) DO UPDATE SET dm_channel_id = excluded.dm_channel_id",
            [channel_id, user_id],
        )


def _preferences(row: Row) -> Preferences:
    return Preferences(
        HandPlace(row["hand_place"]), bool(row["alerts"]), bool(row["words_only"]), Pace(row["pace"])
    )
