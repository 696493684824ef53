"""The buttons of the daily's own screens. A `day` is a date's ordinal."""

from bot.buttons.codec import ListTap, Tap


class OpenYesterday(Tap, id="daily-table:0:0:"): ...


class DayTap(Tap):
    day: int


class ShowDayTable(DayTap, id="daily-table:{day}:0:day"): ...


class ReplayBestDaily(ListTap, DayTap, id="daily-best:{day}:{page}:open{paging}"): ...


class StartReminders(Tap, id="daily-remind:0:0:on"): ...


class StopReminders(Tap, id="daily-remind:0:0:off"): ...
