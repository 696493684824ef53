"""One timer for everything that falls due. What is due, and when, is kept in the database."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable

from bot.tasks import Tasks

# Timers are monotonic, so the host's clock is looked at this often, in case it has been set.
CHECK_SECONDS = 60


class Alarm:
    def __init__(self, ring: Callable[[], Awaitable[None]], now: Callable[[], float], tasks: Tasks) -> None:
        self._ring = ring
        self._now = now
        self._tasks = tasks
        self._ringing = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        # The same moment by each clock. It rings at whichever comes first.
        self._unix = self._monotonic = math.inf

    def set_by(self, when: float) -> None:
        """Ring at this Unix time, unless already set for sooner."""
        monotonic = time.monotonic() + when - self._now()
        if when < self._unix or monotonic < self._monotonic:
            self._unix, self._monotonic = min(when, self._unix), min(monotonic, self._monotonic)
            self._sleep()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._unix, self._monotonic = None, math.inf, math.inf

    async def ring(self) -> None:
        async with self._ringing:
            await self._ring()

    def _seconds_left(self) -> float:
        return min(self._unix - self._now(), self._monotonic - time.monotonic())

    def _sleep(self) -> None:
        if self._timer:
            self._timer.cancel()
        # A shade late, so that rounding never wakes it just before the moment.
        delay = min(max(0, self._seconds_left()) + 0.001, CHECK_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _wake(self) -> None:
        if self._seconds_left() > 0:
            self._sleep()
        else:
            self.cancel()
            self._tasks.spawn(self.ring(), "the alarm")
