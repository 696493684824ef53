"""Reviews, which are worked out once, what each player takes from theirs, and practice streaks."""

from collections.abc import Mapping
from operator import itemgetter

from pydantic import TypeAdapter

from bot.model.coach import Drill, OldMistake
from bot.store.database import BaseStore, Row
from engine.coach.marks import Grade
from engine.coach.review import Decision, Review

_REVIEW = TypeAdapter(Review)
_QUEUE = "INSERT OR IGNORE INTO mistakes (user_id, game_id, number, later) VALUES (?, ?, ?, ?)"


class CoachStore(BaseStore):
    async def review(self, game_id: int) -> Review | None:
        return await self._database.row(
            "reviews", "game_id = ?", [game_id], lambda row: _REVIEW.validate_json(row["review"])
        )

    async def save_review(self, game_id: int, review: Review) -> None:
        text = _REVIEW.dump_json(review, exclude_defaults=True).decode()
        await self._database.run(
            # From `games`, so that it does nothing if the game has just been erased with its server.
            "INSERT OR REPLACE INTO reviews SELECT id, ? FROM games WHERE id = ?",
            [text, game_id],
        )

    async def note_reviewed(
        self, user_id: int, game_id: int, accuracy: float | None, grades: Mapping[int, Grade]
    ) -> None:
        """`grades` goes by the number of each choice that was not sound.

        They join the player's queue only the first time, so none that was put right returns.
        """
        values = {"user_id": user_id, "game_id": game_id, "accuracy": accuracy}
        async with self._database.transaction() as transaction:
            if await transaction.changes(
                "UPDATE reviewed SET accuracy = :accuracy WHERE user_id = :user_id AND game_id = :game_id",
                values,
            ):
                return
            # From `seats`, so that it does nothing if the player or the game has just been erased.
            if await transaction.changes(
                "INSERT INTO reviewed SELECT user_id, game_id, :accuracy FROM seats"
                " WHERE user_id = :user_id AND game_id = :game_id",
                values,
            ):
                queued = [
                    (user_id, game_id, number, grade < Grade.MISTAKE) for number, grade in grades.items()
                ]
                await transaction.run_many(_QUEUE, queued)

    async def unreviewed(self, user_id: int, most: int) -> list[int]:
        """Of the player's latest games with a result, those that they have not reviewed, newest first."""
        rows = await self._database.read(
            "SELECT game_id FROM (SELECT game_id FROM seats WHERE user_id = :user_id"
            " AND outcome IN ('won', 'lost') ORDER BY game_id DESC LIMIT :most) AS latest WHERE NOT EXISTS"
            " (SELECT 1 FROM reviewed WHERE user_id = :user_id AND game_id = latest.game_id)"
            " ORDER BY game_id DESC",
            {"user_id": user_id, "most": most},
        )
        return [game_id for (game_id,) in rows]

    async def accuracies(self, user_id: int, kind: str, most: int) -> list[float]:
        """In the player's latest reviewed games of one kind, oldest first."""
        latest = await self._database.rows(
            "reviewed",
            "user_id = ? AND accuracy IS NOT NULL AND EXISTS (SELECT 1 FROM seats WHERE kind = ?"
            " AND seats.game_id = reviewed.game_id AND seats.user_id = reviewed.user_id)"
            " ORDER BY game_id DESC LIMIT ?",
            [user_id, kind, most],
            itemgetter("accuracy"),
            slow=True,
        )
        return latest[::-1]

    async def decisions(self, user_id: int, games: int) -> list[Decision]:
        """The player's own, in so many of the latest games that they have reviewed."""
        seats = await self._database.read(
            "SELECT game_id, seat FROM reviewed JOIN seats USING (user_id, game_id) WHERE user_id = ?"
            " ORDER BY game_id DESC LIMIT ?",
            [user_id, games],
        )
        seat_in = {row["game_id"]: row["seat"] for row in seats}
        by_game = await self._database.rows(
            "reviews",
            f"game_id IN ({', '.join('?' * len(seat_in))})",
            list(seat_in),
            lambda row: _REVIEW.validate_json(row["review"]).of(seat_in[row["game_id"]]),
            slow=True,
        )
        return [decision for decisions in by_game for decision in decisions]

    async def mistakes(self, user_id: int) -> list[OldMistake]:
        """The next to be asked is first."""
        return await self._database.rows(
            "mistakes",
            "user_id = ? ORDER BY later, id",
            [user_id],
            lambda row: OldMistake(row["id"], row["game_id"], row["number"]),
        )

    async def take_mistake(self, user_id: int, mistake_id: int, *, again: bool) -> bool:
        """Take it from the queue, and put it at the back if it is to come `again`. False if it has gone."""
        async with self._database.transaction() as transaction:
            taken = await transaction.run(
                "DELETE FROM mistakes WHERE user_id = ? AND id = ? RETURNING user_id, game_id, number",
                [user_id, mistake_id],
            )
            if again:
                await transaction.run_many(_QUEUE, [(*row, True) for row in taken])
        return bool(taken)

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
        return await self._database.changes(
            "UPDATE drills SET question = ?, streak = ?, best = ?"
            " WHERE user_id = ? AND kind = ? AND question = ?",
            [after.question, after.streak, after.best, user_id, asked.kind, asked.question],
        )


def _drill(row: Row) -> Drill:
    return Drill(row["kind"], row["question"], row["streak"], row["best"])
