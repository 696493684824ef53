"""One limiter for the requests that count toward Discord's global limit."""

import asyncio
import bisect
import itertools
import math
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

# How many requests may be made up at once after a pause, or after the event loop ran late.
BURST = 3
_TOO_SHORT_TO_SLEEP = 0.001


class Priority(IntEnum):
    """Under load the last of these waits longest, so tables lag before any player's hand does."""

    HAND = 0
    POST = 1
    EDIT = 2


class RateLimiter:
    def __init__(self, per_second: float) -> None:
        self.per_second = per_second
        self._gap = 1 / per_second
        self._next = -math.inf
        self._queue: list[tuple[Priority, int]] = []
        self._arrivals = itertools.count()
        self._in_flight = 0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def is_overloaded(self) -> bool:
        """Whether more than a second's worth of requests is waiting."""
        return self.waiting > self.per_second

    async def acquire(self, priority: Priority) -> None:
        """Wait until one request may be made."""
        ticket = (priority, next(self._arrivals))
        bisect.insort(self._queue, ticket)
        try:
            # More urgent requests may have gone ahead during the sleep, so look again after it.
            while (wait := self._wait_for(ticket)) > _TOO_SHORT_TO_SLEEP:  # noqa: ASYNC110
                await asyncio.sleep(wait)
            self._next += self._gap
        finally:
            self._queue.remove(ticket)

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Count a request as in flight.

        Those that a slow link holds up reach Discord together, and discord.py tries all that are refused
        again together. So no more begin while a second's worth is in flight.
        """
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    def _wait_for(self, ticket: tuple[Priority, int]) -> float:
        now = asyncio.get_running_loop().time()
        self._next = max(self._next, now - (BURST - 1) * self._gap)
        if self._in_flight >= self.per_second:
            self._next = max(self._next, now + self._gap)
        return self._next + bisect.bisect_left(self._queue, ticket) * self._gap - now
