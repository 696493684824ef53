"""Each day's secret, and how the attempts at it stand."""

import hmac

from bot.model.daily import Rank
from bot.store.database import Database, Transaction


def _mark_of(secret: bytes, user_id: int) -> bytes:
    return hmac.digest(secret, f"player {user_id}".encode(), "sha256")[:16]


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def secret(self, day: str, if_new: bytes) -> bytes:
        await self._database.sift("days", "day = ?", [day], slow=False)
        async with self._database.transaction() as transaction:
            if await transaction.changes("INSERT OR IGNORE INTO days VALUES (?, ?)", [day, if_new]):
                # Earlier days' marks have done their job, and could only identify someone who has gone.
                await transaction.run(
                    "UPDATE attempts SET mark = NULL WHERE day < ? AND mark IS NOT NULL", [day]
                )
            return bytes((await transaction.run("SELECT secret FROM days WHERE day = ?", [day]))[0][0])

    async def attempt(self, day: str, secret: bytes, user_id: int) -> int | None:
        rows = await self._database.run(
            "SELECT game_id FROM attempts WHERE day = ? AND mark = ?", [day, _mark_of(secret, user_id)]
        )
        return rows[0][0] if rows else None

    async def note_attempt(
        self, day: str, secret: bytes, user_id: int, transaction: Transaction, game_id: int
    ) -> None:
        await transaction.run(
            "INSERT INTO attempts (game_id, day, guild_id, mark) SELECT id, ?, guild_id, ? FROM games"
            " WHERE id = ?",
            [day, _mark_of(secret, user_id), game_id],
        )

    async def rank(self, game_id: int, margin: int, accuracy: float, closes_at: float) -> bool:
        """False if the game ended too late to be ranked, or its player has been deleted."""
        async with self._database.transaction() as transaction:
            return await transaction.changes(
                "UPDATE attempts SET margin = ?, accuracy = ? WHERE game_id = ?"
                " AND (SELECT ended_at FROM games WHERE id = game_id) <= ?"
                " AND game_id IN (SELECT game_id FROM seats WHERE game_id = attempts.game_id AND user_id)",
                [margin, accuracy, game_id, closes_at],
            )

    async def place(self, game_id: int, *, in_server: bool) -> Rank | None:
        """By margin and then accuracy, among the day's finished games so far.

        A server's field is its board's, so it leaves out whoever has been taken off that.
        """
        await self._database.sift("attempts", "day = (SELECT day FROM attempts WHERE game_id = ?)", [game_id])
        ((ahead, field, included),) = await self._database.read(
            "SELECT sum((other.margin, other.accuracy) > (mine.margin, mine.accuracy)), count(*),"
            " max(other.game_id = mine.game_id)"
            " FROM attempts AS mine JOIN attempts AS other"
            " ON other.day = mine.day AND other.margin IS NOT NULL"
            " WHERE mine.game_id = ? AND mine.margin IS NOT NULL"
            " AND (NOT ? OR other.guild_id = mine.guild_id AND NOT EXISTS (SELECT 1 FROM seats"
            " CROSS JOIN members USING (user_id)"
            " WHERE game_id = other.game_id AND members.guild_id = mine.guild_id AND taken_off))",
            [game_id, in_server],
        )
        return Rank(ahead + 1, field) if included else None

    async def days_ranked(self, user_id: int) -> set[str]:
        rows = await self._database.read(
            "SELECT day FROM seats JOIN attempts USING (game_id) WHERE user_id = ? AND margin IS NOT NULL",
            [user_id],
        )
        return {row[0] for row in rows}
