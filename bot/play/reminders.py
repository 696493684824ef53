"""One reminder of the daily a day, for those who ask, at the time of day when they asked."""

from collections.abc import Callable
from datetime import timedelta

from bot.model.daily import MOST_IGNORED, Reminder, day_of
from bot.model.pace import DAY, HOUR
from bot.play.daily import Daily
from bot.play.game.room import Room
from bot.store.reminders import Due, ReminderStore

# Into the UTC day. Any later would leave too little time to begin that day's game.
LATEST = 23 * HOUR
# After an outage, one that is later than this is dropped, since it could come in the night.
MOST_LATE = 3 * HOUR
# So that other clocks are seen to in between.
_AT_ONCE = 50


class Reminders:
    def __init__(self, room: Room, daily: Daily) -> None:
        # Each is told of a user who is now to be reminded, and of when that fell due.
        self.watchers: list[Callable[[int, float], None]] = []
        self._room, self._daily = room, daily
        self._store = ReminderStore(room.store.database)
        room.jobs.append(self._see_to_due)

    def first_at(self) -> float:
        """When the first would come, if they were started now. It is for tomorrow's game."""
        days, time_of_day = divmod(self._room.now(), DAY)
        return (days + 1) * DAY + min(time_of_day, LATEST)

    async def start(self, user_id: int, first_at: float) -> None:
        await self._store.start(user_id, first_at)
        self._room.alarm.set_by(first_at)

    async def stop(self, user_id: int) -> None:
        await self._store.stop(user_id)

    async def are_on(self, user_id: int) -> bool:
        return await self._store.of(user_id) is not None

    async def reminder(self, user_id: int, due_at: float) -> Reminder | None:
        """What to send, unless it is no longer wanted."""
        stored, day = await self._store.of(user_id), day_of(due_at)
        if stored is None or not await self._is_wanted(user_id, due_at):
            return None
        latest = await self._daily.latest(user_id)
        return Reminder(
            day,
            streak=await self._daily.streak(user_id, day - timedelta(days=1)),
            last=stored.ignored >= MOST_IGNORED,
            venue=latest[1] if latest and latest[1].guild_id else None,
        )

    async def _is_wanted(self, user_id: int, due_at: float) -> bool:
        now = self._room.now()
        if now - due_at > MOST_LATE or day_of(now) != day_of(due_at):
            return False
        latest = await self._daily.latest(user_id)
        return latest is None or latest[0] < day_of(now)

    async def _see_to_due(self) -> None:
        for due in await self._store.due(self._room.now(), _AT_ONCE):
            await self._take(due)
        if (due_at := await self._store.next_due()) is not None:
            self._room.alarm.set_by(due_at)

    async def _take(self, due: Due) -> None:
        """It is moved on before it is sent, so a crash can lose one but never repeat it."""
        if due.ignored >= MOST_IGNORED:
            await self._store.stop(due.user_id)
            return
        # The bot may have been down for days.
        latest_due = due.due_at + (self._room.now() - due.due_at) // DAY * DAY
        wanted = await self._is_wanted(due.user_id, latest_due)
        if await self._store.move_on(due, latest_due + DAY, sent=wanted) and wanted:
            for watcher in self.watchers:
                watcher(due.user_id, latest_due)
