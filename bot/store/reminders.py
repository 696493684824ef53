"""Who has asked to be reminded of the daily, and when each is next due."""

from typing import NamedTuple

from bot.store.database import BaseStore, Row


class Due(NamedTuple):
    user_id: int
    due_at: float
    ignored: int


class ReminderStore(BaseStore):
    async def start(self, user_id: int, due_at: float) -> None:
        await self._database.run("REPLACE INTO reminders (user_id, due_at) VALUES (?, ?)", [user_id, due_at])

    async def stop(self, user_id: int) -> None:
        await self._database.run("DELETE FROM reminders WHERE user_id = ?", [user_id])

    async def of(self, user_id: int) -> Due | None:
        return await self._database.row("reminders", "user_id = ?", [user_id], _due)

    async def due(self, now: float, most: int) -> list[Due]:
        return await self._database.rows(
            "reminders", "due_at <= ? ORDER BY due_at LIMIT ?", [now, most], _due
        )

    async def next_due(self) -> float | None:
        return await self._database.next_due("reminders", 0)

    async def move_on(self, due: Due, due_at: float, *, sent: bool) -> bool:
        """False if the player has changed it since it was read."""
        return await self._database.changes(
            "UPDATE reminders SET due_at = ?, ignored = ignored + ? WHERE user_id = ? AND due_at = ?",
            [due_at, sent, due.user_id, due.due_at],
        )


def _due(row: Row) -> Due:
    return Due(row["user_id"], row["due_at"], row["ignored"])
