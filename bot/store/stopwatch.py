"""The stopwatch that every clock goes by, from one start of the bot to the next."""

import math
from statistics import median_low
from typing import NamedTuple

from bot.store.database import BaseStore


class SavedStopwatch(NamedTuple):
    reading: float
    # The reading at which it last stood still for long, if it ever has.
    interrupted_at: float | None
    # The Unix time at which the bot stopped. None while it runs, and so after a crash.
    closed_at: float | None


class StopwatchStore(BaseStore):
    async def load(self) -> SavedStopwatch:
        """The middle one of three copies of the reading, so that no damaged value can move every clock."""
        rows = await self._database.run(
            "SELECT reading, second_copy, third_copy, interrupted_at, closed_at FROM stopwatch"
        )
        *copies, interrupted_at, closed_at = map(_number, rows[0] if rows else [None] * 5)
        readings = [copy for copy in copies if copy is not None]
        return SavedStopwatch(median_low(readings or [0.0]), interrupted_at, closed_at)

    async def save(self, saved: SavedStopwatch) -> None:
        await self._database.run(
            "REPLACE INTO stopwatch (rowid, reading, second_copy, third_copy, interrupted_at, closed_at)"
            " VALUES (1, ?1, ?1, ?1, ?2, ?3)",
            saved,
        )


def _number(stored: object) -> float | None:
    return stored if isinstance(stored, float) and math.isfinite(stored) else None
