"""Reviews, which are worked out once, and practice streaks."""

from pydantic import TypeAdapter

from bot.model.coach import Drill
from bot.store.database import Database, Row
from engine.coach.review import Review

_REVIEW = TypeAdapter(Review)


class CoachStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def review(self, game_id: int) -> Review | None:
        found = await self._database.rows(
            "reviews", "game_id = ?", [game_id], lambda row: _REVIEW.validate_json(row["review"])
        )
        return next(iter(found), None)

    async def save_review(self, game_id: int, review: Review) -> None:
        text = _REVIEW.dump_json(review, exclude_defaults=True).decode()
        await self._database.run(
            # From `games`, so that it does nothing if the game has just been erased with its server.
            "INSERT OR REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?",
            [text, game_id],
        )

    async def drill(self, user_id: int, kind: str, question: int) -> Drill:
        """Where the player has got to. `question` is their first, if they are new to it."""
        async with self._database.transaction() as transaction:
            if found := await transaction.rows("drills", "user_id = ? AND kind = ?", [user_id, kind], _drill):
                return found[0]
            await transaction.run(
                "INSERT INTO drills (user_id, kind, question) VALUES (?, ?, ?)", [user_id, kind, question]
            )
        return Drill(kind, question, 0, 0)

    async def mark_drill(self, user_id: int, asked: Drill, after: Drill) -> bool:
        """False if that question has been answered already."""
        async with self._database.transaction() as transaction:
            return await transaction.changes(
                "UPDATE drills SET question = ?, streak = ?, best = ?"
                " WHERE user_id = ? AND kind = ? AND question = ?",
                [after.question, after.streak, after.best, user_id, asked.kind, asked.question],
            )


def _drill(row: Row) -> Drill:
    return Drill(row["kind"], row["question"], row["streak"], row["best"])
