"""A time that comes round every week by one place's clocks, which may go forward or back in between."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Self
from zoneinfo import ZoneInfo


@dataclass(frozen=True, slots=True)
class Weekly:
    # What the clocks show at this week's start. It has no zone of its own.
    local: datetime
    # What to call the zone, and its key in the zone database or else its seconds ahead of UTC.
    zone_name: str
    zone: str | int

    @property
    def at(self) -> float:
        """A time that the clocks skip comes an hour later. One that they repeat is the first of the two."""
        return self.local.replace(tzinfo=self._clock).timestamp()

    @property
    def _clock(self) -> tzinfo:
        return ZoneInfo(self.zone) if isinstance(self.zone, str) else timezone(timedelta(seconds=self.zone))

    def following(self, now: float) -> Self:
        """The next week's that is still ahead."""
        week = replace(self, local=self.local + timedelta(weeks=1))
        while week.at <= now:
            week = replace(week, local=week.local + timedelta(weeks=1))
        return week
