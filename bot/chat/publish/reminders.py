"""Getting a reminder of the daily to one player."""

from collections.abc import Callable
from typing import Protocol

from bot.chat.publish.live import Messages
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.publish.publisher import Publisher
from bot.model.daily import Reminder
from bot.render.reminders import reminder_screen


class PublishedReminders(Protocol):
    async def reminder(self, user_id: int, due_at: float) -> Reminder | None: ...


class ReminderPublisher(Publisher):
    def __init__(
        self, reminders: PublishedReminders, messages: Messages, user_id: int, settled: Callable[[], None]
    ) -> None:
        super().__init__("a reminder of the daily", messages, settled)
        self._reminders, self._user_id = reminders, user_id
        self._due_at: float | None = None

    def remind(self, due_at: float) -> None:
        self._due_at = due_at
        self.touch()

    async def refresh(self) -> None:
        if self._due_at and (reminder := await self._reminders.reminder(self._user_id, self._due_at)):
            # They have asked for it, so it rings even if they have turned off alerts for their turns.
            notice = Notice(
                ("daily", reminder.day), reminder_screen(reminder), importance=Importance.PRESSING
            )
            await anext(self.notifier.notify([self._user_id], notice), None)
        self._due_at = None
