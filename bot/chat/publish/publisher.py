"""A message, or a run of them, that is kept current by one worker at a time."""

import asyncio
import logging
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, TypeVar

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.live import LiveMessage, Messages
from bot.chat.publish.notifier import Notifier
from bot.chat.reply import Reply, now
from bot.render.screen import Screen, in_words

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# Moves that come together get this long to be stored and answered, before anyone else's picture is drawn.
MOVES_FIRST_SECONDS = 0.1
NO_PICTURES_SECONDS = 600
# Long enough that a message does not flicker, and varied so that the pictures do not all return at once.
GIVE_WAY_SECONDS = 15, 45


class Publisher(ABC):
    def __init__(self, name: str, messages: Messages, settled: Callable[[], None]) -> None:
        self.messages, self.sender, self.notifier = messages, messages.sender, Notifier(messages)
        # Set when a refresh has failed in a way that trying again would not mend.
        self.failed = False
        self.behind_since: float | None = None
        self._name = name
        self._settled = settled
        self._pictures_from = 0.0
        self.gives_way_until = 0.0
        self._dirty = False
        self._holds = 0
        self._worker: asyncio.Task[None] | None = None
        # Held, so that the next refresh knows what they show and need not write them again.
        self._answered: set[LiveMessage] = set()

    @abstractmethod
    async def refresh(self) -> None:
        """Bring Discord up to date. Must be safe to repeat, since it is run again after any failure."""

    @property
    def may_upload(self) -> bool:
        return time.monotonic() >= self._pictures_from

    def pause_uploads(self) -> bool:
        """Discord has refused a picture, so send only text for a while. False if that is so already."""
        if paused_now := self.may_upload:
            self._pictures_from = time.monotonic() + NO_PICTURES_SECONDS
        return paused_now

    async def drawn(self, screen: Screen, channel_id: int | None = None) -> Screen:
        """With its picture drawn off the event loop, or left out, since the words say the same."""
        granted = self.sender.permissions_in(channel_id) if channel_id else None
        if not (screen.picture and self.may_upload and (granted is None or granted.attach_files)):
            return replace(screen, picture=None)
        await asyncio.to_thread(screen.picture.png)
        return screen

    async def send_drawn(
        self, screen: Screen, channel_id: int, send: Callable[[Screen], Awaitable[_T]]
    ) -> _T:
        """If a permission is missing that we had not heard of, it may be only the picture that needs it."""
        screen = await self.drawn(screen, channel_id)
        try:
            return await send(screen)
        except discord.HTTPException as error:
            if not (screen.picture and fault_of(error) is Fault.NO_PERMISSION):
                raise
        return await send(replace(screen, picture=None))

    @property
    def is_giving_way(self) -> bool:
        return time.monotonic() < self.gives_way_until

    def give_way(self) -> None:
        """The bot is falling behind, so leave the pictures out for a little."""
        if not self.is_giving_way:
            self.gives_way_until = time.monotonic() + random.uniform(*GIVE_WAY_SECONDS)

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

    async def answer_in_place(self, reply: Reply, screen: Screen) -> None:
        """Answer a tap by redrawing the message that was tapped, which may be one that this keeps current."""
        with self.held():
            if reply.tapped_privately:
                await reply.update(screen)
            else:
                self._answered.add(message := self.messages.tapped(reply))
                await message.answer(
                    reply, in_words(screen) if reply.tapped_a_dm and reply.words_only else screen
                )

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
        await self.sender.store.database.caught_up(MOVES_FIRST_SECONDS)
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


_P = TypeVar("_P", bound=Publisher)


class PublisherPool(Generic[_P]):
    """A publisher for each id, kept only while it has something to do."""

    def __init__(self, make: Callable[[int, Callable[[], None]], _P]) -> None:
        """`make` is given the id, and what the publisher is to call whenever it has caught up."""
        self._make = make
        self._publishers: dict[int, _P] = {}

    def of(self, subject_id: int) -> _P:
        def settled() -> None:
            if subject_id in self._publishers and not self._publishers[subject_id].busy:
                del self._publishers[subject_id]

        if subject_id not in self._publishers:
            self._publishers[subject_id] = self._make(subject_id, settled)
        return self._publishers[subject_id]

    def changed(self, subject_id: int) -> None:
        self.of(subject_id).touch()
