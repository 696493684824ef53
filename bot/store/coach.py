"""Reviews, which are worked out once, and practice streaks."""

from pydantic import TypeAdapter

from bot.model.coach import Drill
from bot.store.database import Database
from engine.coach.review import Review

_REVIEW = TypeAdapter(Review)


class CoachStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def review(self, game_id: int) -> Review | None:
        rows = await self._database.read("SELECT review FROM reviews WHERE game_id = ?", [game_id])
        return _REVIEW.validate_json(rows[0][0]) if rows else None

    async def save_review(self, game_id: int, review: Review) -> None:
        text = _REVIEW.dump_json(review, exclude_defaults=True).decode()
        await self._database.run("INSERT OR REPLACE INTO reviews VALUES (?, ?)", [game_id, text])

    async def drill(self, user_id: int, kind: str, question: int) -> Drill:
        """Where the player has got to. `question` is their first, if they are new to it."""
        async with self._database.transaction() as transaction:
            await transaction.run(
                "INSERT OR IGNORE INTO drills (user_id, kind, question) VALUES (?, ?, ?)",
                [user_id, kind, question],
            )
            (row,) = await transaction.run(
                "SELECT kind, question, streak, best FROM drills WHERE user_id = ? AND kind = ?",
                [user_id, kind],
            )
        return Drill(*row)

    async def mark_drill(self, user_id: int, asked: Drill, after: Drill) -> bool:
        """False if that question has been answered already."""
        async with self._database.transaction() as transaction:
            return await transaction.changes(
                "UPDATE drills SET question = ?, streak = ?, best = ?"
                " WHERE user_id = ? AND kind = ? AND question = ?",
                [after.question, after.streak, after.best, user_id, asked.kind, asked.question],
            )
