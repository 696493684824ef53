"""Keeping each event's message current, and announcing what happens in it."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.chat.reply import Reply
from bot.model.event import ClubEvent, Posting
from bot.render.club.events.event import event_screen, final_screen, signpost
from bot.render.club.events.notices import notice_screen
from bot.render.screen import Screen

log = logging.getLogger(__name__)


class StandingsPublisher(Publisher):
    def __init__(self, event_id: int, sender: Sender, settled: Callable[[], None]) -> None:
        super().__init__(f"event {event_id}: the standings", sender, settled)
        self._event_id, self._events = event_id, sender.store.events
        # Kept here as soon as it changes, so that a save which fails makes nothing be posted twice.
        self._posting: Posting | None = None
        self._saved: Posting | None = None
        self._answer: tuple[int, Screen] | None = None

    async def answer_with(self, event: ClubEvent, reply: Reply) -> None:
        """Post its message as the answer to a command, in place of any that it has."""
        with self.held():
            screen = await self._drawn(event, event_screen(event))
            if handle := await reply.public(screen):
                self._answer = handle.message_id, screen

    async def refresh(self) -> None:
        if self._posting is None:
            self._posting = self._saved = await self._events.posting(self._event_id)
        event = await self._events.load(self._event_id)
        if not (event and (posting := self._posting)):
            return
        if not posting.active:
            await self._keep(posting)
            return
        if self._answer:
            (message_id, screen), self._answer = self._answer, None
            if posting.message_id:
                self.sender.rewrite(event.venue.channel_id, posting.message_id, signpost(event))
            posting = self._posting = replace(posting, message_id=message_id, shown=_digest(screen))
        for number in range(posting.announced, len(event.notices)):
            with self._unless_shut_out():
                if notice := notice_screen(event, event.notices[number]):
                    await self._send(event, notice, "notice", number)
            await self._keep(posting := replace(posting, announced=number + 1))
        with self._unless_shut_out():
            posting = await self._show(event, posting)
        await self._keep(replace(posting, active=not event.tournament.over))

    async def _keep(self, posting: Posting) -> None:
        self._posting = posting
        if posting != self._saved:
            await self._events.save_posting(self._event_id, posting)
            self._saved = posting

    async def _show(self, event: ClubEvent, posting: Posting) -> Posting:
        if event.tournament.over and event.tournament.begun:
            # Posted afresh, since the standings may have scrolled away by then.
            await self._edit(event, posting, signpost(event))
            await self._send(event, await self._drawn(event, final_screen(event)), "final")
            return posting
        screen = await self._drawn(event, event_screen(event))
        if _digest(screen) != posting.shown and not await self._edit(event, posting, screen):
            message_id = await self._send(event, screen, "standings", posting.message_id)
            return replace(posting, message_id=message_id, shown=_digest(screen))
        return replace(posting, shown=_digest(screen))

    async def _edit(self, event: ClubEvent, posting: Posting, screen: Screen) -> bool:
        """False if there is no message, or it is in an archived thread, which only a new one opens."""
        channel_id = event.venue.channel_id
        if not posting.message_id:
            return False
        try:
            async with self.sender.queued(channel_id, Priority.POST):
                await self.sender.edit(channel_id, posting.message_id, screen, None)
        except discord.HTTPException as error:
            if fault_of(error) not in (Fault.MESSAGE_GONE, Fault.THREAD_ARCHIVED):
                raise
            return False
        return True

    async def _send(self, event: ClubEvent, screen: Screen, *name: object) -> int:
        channel_id = event.venue.channel_id
        async with self.sender.queued(channel_id, Priority.POST):
            return await self.sender.send(channel_id, screen, nonce_for(channel_id, "event", event.id, *name))

    async def _drawn(self, event: ClubEvent, screen: Screen) -> Screen:
        """With its picture drawn off the event loop, or left out, since the words say the same."""
        granted = self.sender.permissions_in(event.venue.channel_id)
        if not (screen.picture and self.may_upload and (granted is None or granted.attach_files)):
            return replace(screen, picture=None)
        await asyncio.to_thread(screen.picture.png)
        return screen

    @contextmanager
    def _unless_shut_out(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if not failures.is_shut_out(error):
                raise
            log.warning("event %d: cannot post in its channel: %s", self._event_id, error)


class StandingsPublishers:
    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._events: dict[int, StandingsPublisher] = {}

    def of(self, event_id: int) -> StandingsPublisher:
        def settled() -> None:
            if event_id in self._events and not self._events[event_id].busy:
                del self._events[event_id]

        if event_id not in self._events:
            self._events[event_id] = StandingsPublisher(event_id, self._sender, settled)
        return self._events[event_id]

    def changed(self, event_id: int) -> None:
        self.of(event_id).touch()


def _digest(screen: Screen) -> str:
    return hashlib.sha256(repr(screen).encode()).hexdigest()
