"""DMs to people who have had none from the bot. Discord quarantines a bot that sends too many of those."""

import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import discord

from bot.chat import failures
from bot.chat.failures import Fault, NoNewDms, fault_of
from bot.chat.publish.rate_limiter import Priority, RateLimiter
from bot.process.health import DM_TROUBLES, DmState

log = logging.getLogger(__name__)

HOUR = 3600
# The share of requests that may open a DM, which is 5 a second by default. Discord publishes no limit.
SHARE = 1 / 9
# How long none is tried, after Discord has said that they come too fast, and that the bot is quarantined.
TOO_FAST_SECONDS = 30
QUARANTINE_SECONDS = HOUR


class NewDms:
    def __init__(self, requests_per_second: float, per_hour: int) -> None:
        self._limiter = RateLimiter(requests_per_second * SHARE)
        self._per_hour = per_hour
        # When each of the last hour's was opened, oldest first.
        self._opened: deque[float] = deque()
        self._too_fast_until = 0.0
        self._budget_warning_from = 0.0
        self._quarantined = False
        self._next_trial = 0.0
        # DM channels that are open, but that a quarantine has kept every message out of.
        self._unreached: set[int] = set()

    @property
    def state(self) -> DmState:
        if self._quarantined:
            return DmState.QUARANTINED
        return DmState.BUDGET_SPENT if self._budget_is_spent() else DmState.OPEN

    @asynccontextmanager
    async def opening(self) -> AsyncIterator[None]:
        """Around the request that opens a DM. Raises in its place, if it is not to be made now."""
        await self._limiter.acquire(Priority.HAND)
        self._check_quarantine()
        self._check_budget()
        now = time.monotonic()
        if now < self._too_fast_until:
            raise discord.RateLimited(self._too_fast_until - now)
        # Counted first, so that those being opened together cannot overspend.
        self._opened.append(now)
        try:
            yield
        except failures.FAILURES as error:
            if now in self._opened:
                self._opened.remove(now)
            if fault_of(error) is Fault.RATE_LIMITED:
                self._too_fast_until = time.monotonic() + TOO_FAST_SECONDS
            elif fault_of(error) is Fault.NO_NEW_DMS:
                self._note_quarantine()
            raise

    def note_opened(self, channel_id: int) -> None:
        """A quarantine may let a DM be opened and stop only its first message, so this does not end one."""
        if self._quarantined:
            self._unreached.add(channel_id)

    @contextmanager
    def sending(self, channel_id: int) -> Iterator[None]:
        """Around any post. Those who have had a DM before can still be sent one in a quarantine."""
        if channel_id in self._unreached:
            self._check_quarantine()
        try:
            yield
        except discord.HTTPException as error:
            if fault_of(error) is Fault.NO_NEW_DMS:
                self._unreached.add(channel_id)
                self._note_quarantine()
            raise
        if channel_id in self._unreached:
            log.info("Discord has taken a new DM, so the quarantine is over")
            self._quarantined, self._next_trial = False, 0.0
            self._unreached.clear()

    def _note_quarantine(self) -> None:
        if not self._quarantined:
            log.warning("%s", DM_TROUBLES[DmState.QUARANTINED])
        self._quarantined, self._next_trial = True, time.monotonic() + QUARANTINE_SECONDS

    def _check_quarantine(self) -> None:
        if time.monotonic() < self._next_trial:
            raise NoNewDms("the bot is quarantined")

    def _check_budget(self) -> None:
        if not self._budget_is_spent():
            return
        if time.monotonic() >= self._budget_warning_from:
            log.warning("%s", DM_TROUBLES[DmState.BUDGET_SPENT])
            self._budget_warning_from = time.monotonic() + HOUR
        raise NoNewDms("the hour's new DMs are spent")

    def _budget_is_spent(self) -> bool:
        while self._opened and self._opened[0] <= time.monotonic() - HOUR:
            self._opened.popleft()
        return len(self._opened) >= self._per_hour
