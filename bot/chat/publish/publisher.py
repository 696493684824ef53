"""A message, or a run of them, that is kept current by one worker at a time."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.sender import Sender
from bot.chat.reply import now

log = logging.getLogger(__name__)


NO_PICTURES_SECONDS = 600


class Publisher(ABC):
    def __init__(self, name: str, sender: Sender, settled: Callable[[], None]) -> None:
        self.sender = sender
        # Set when a refresh has failed in a way that trying again would not mend.
        self.failed = False
        self.behind_since: float | None = None
        self._name = name
        self._settled = settled
        self._pictures_from = 0.0
        self._dirty = False
        self._holds = 0
        self._worker: asyncio.Task[None] | None = None

    @abstractmethod
    async def refresh(self) -> None:
        """Bring Discord up to date. Must be safe to repeat, since it is run again after any failure."""

    @property
    def may_upload(self) -> bool:
        return time.monotonic() >= self._pictures_from

    def pause_uploads(self) -> bool:
        """Send only text for a while. False if that is so already."""
        if paused_now := self.may_upload:
            self._pictures_from = time.monotonic() + NO_PICTURES_SECONDS
        return paused_now

    @property
    def busy(self) -> bool:
        return self._dirty or self.is_held or self._worker is not None

    @property
    def is_held(self) -> bool:
        return self._holds > 0

    def shown_up_to(self, when: float) -> None:
        """In a busy channel it may never catch up, but it is behind only by what came since."""
        self.behind_since = when

    def touch(self) -> None:
        self._dirty = True
        self.behind_since = self.behind_since or now()
        if self._worker is None and not self._holds:
            self._worker = self.sender.tasks.spawn(self._work(), self._name)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the worker off while a tap's own answer does its job for it."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.touch()

    async def caught_up(self, seconds: float | None) -> None:
        if self._worker:
            await asyncio.wait([self._worker], timeout=seconds)

    async def _work(self) -> None:
        try:
            await failures.persistently(self._catch_up, self._name)
        except Exception:
            log.exception("%s could not be shown", self._name)
            self.failed, self._dirty = True, False
        finally:
            self._worker = None
        self._settled()

    async def _catch_up(self) -> None:
        while self._dirty and not self._holds:
            started, self._dirty = now(), False
            try:
                await self.refresh()
            except BaseException as error:
                self._dirty = True
                if not (
                    self._lost_emojis(error) or (failures.may_be_the_picture(error) and self.pause_uploads())
                ):
                    raise
            else:
                self.failed = False
                self.behind_since = started if self._dirty else None

    def _lost_emojis(self, error: BaseException) -> bool:
        if not (fault_of(error) is Fault.BAD_EMOJI and self.sender.card_emojis):
            return False
        log.warning("a card emoji has been deleted: cards are shown as text until the next start")
        self.sender.card_emojis.clear()
        return True
