"""One timer for everything that falls due. What is due, and when, is kept in the database."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from bot.tasks import Tasks

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class Alarm:
    def __init__(self, ring: Callable[[], Awaitable[None]], now: Callable[[], float], tasks: Tasks) -> None:
        self._ring = ring
        self._now = now
        self._tasks = tasks
        self._ringing = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = math.inf

    def set_by(self, when: float) -> None:
        """Ring at this Unix time, unless already set for sooner."""
        if when < self._set_for:
            self.cancel()
            self._set_for = when
            # A shade late, so that rounding never rings it just before the moment.
            delay = max(0, when - self._now()) + 0.001
            self._timer = asyncio.get_running_loop().call_later(delay, self._go_off)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._set_for = None, math.inf

    def _go_off(self) -> None:
        self.cancel()
        self._tasks.spawn(self.ring(), "the alarm")

    async def ring(self) -> None:
        async with self._ringing:
            try:
                await self._ring()
            except Exception:
                log.exception("could not see to what is due; trying again in %d s", RETRY_SECONDS)
                self.set_by(self._now() + RETRY_SECONDS)
