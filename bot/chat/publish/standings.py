"""Keeping each event's message current, and announcing what happens in it."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat import failures
from bot.chat.publish.live import LiveMessage, Messages, Place
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import nonce_for
from bot.chat.reply import Reply
from bot.model.event import ClubEvent, Posting
from bot.render.club.events.announcements import announcement_screen
from bot.render.club.events.event import event_screen, final_screen, signpost
from bot.render.club.events.scores import TableQuestion, question_in
from bot.render.screen import Screen


class StandingsPublisher(Publisher):
    def __init__(
        self, messages: Messages, show: Callable[[int], None], event_id: int, settled: Callable[[], None]
    ) -> None:
        """`show` has another event's message posted."""
        super().__init__(f"event {event_id}: the standings", messages, settled)
        self._show_event = show
        self._event_id, self._events = event_id, self.sender.store.events
        # Kept here as soon as it changes, so that a save which fails makes nothing be posted twice.
        self._posting: Posting | None = None
        self._saved: Posting | None = None
        self._answer: tuple[int, Screen] | None = None

    async def answer_with(self, event: ClubEvent, reply: Reply) -> None:
        """Post its message as the answer to a command, in place of any that it has."""
        with self.held():
            screen = await self.drawn(event_screen(event), event.venue.channel_id)
            if handle := await reply.public(screen):
                self._answer = (
                    handle.message_id,
                    screen if handle.has_picture else replace(screen, picture=None),
                )

    async def refresh(self) -> None:
        if self._posting is None:
            self._posting = self._saved = await self._events.posting(self._event_id)
        event = await self._events.load(self._event_id)
        if not (event and (posting := self._posting)):
            return
        if not posting.active:
            await self._keep(posting)
            return
        if answer := self._answer:
            with failures.unless_shut_out(self._name):
                await self._leave_signpost(event, posting)
            message_id, shown = answer
            if self._answer is answer:
                self._answer = None
            posting = self._posting = replace(posting, message_id=message_id, shown=_digest(shown))
        for number in range(posting.announced, len(event.announcements)):
            with failures.unless_shut_out(self._name):
                if screen := announcement_screen(event, event.announcements[number]):
                    await self._send(event, screen, "notice", number)
            if question := question_in(event, event.announcements[number]):
                await self._ask(event, question, number)
            await self._keep(posting := replace(posting, announced=number + 1))
        with failures.unless_shut_out(self._name):
            posting = await self._show(event, posting)
        await self._keep(replace(posting, active=not event.tournament.over))
        if event.followed_by:
            # Only now, so that next week's sign-up comes below this week's results.
            self._show_event(event.followed_by)

    async def _ask(self, event: ClubEvent, question: TableQuestion, number: int) -> None:
        importance = Importance.PRESSING if question.pressing else Importance.USUAL
        notice = Notice(("event", event.id, number), question.screen, event.venue, importance=importance)
        async for _ in self.notifier.notify(question.user_ids, notice):
            pass

    async def _keep(self, posting: Posting) -> None:
        self._posting = posting
        if posting != self._saved:
            await self._events.save_posting(self._event_id, posting)
            self._saved = posting

    async def _show(self, event: ClubEvent, posting: Posting) -> Posting:
        channel_id = event.venue.channel_id
        if event.tournament.over and event.tournament.begun:
            # Posted afresh, since the standings may have scrolled away by then.
            await self._leave_signpost(event, posting)
            await self.send_drawn(final_screen(event), channel_id, lambda it: self._send(event, it, "final"))
            return posting
        return await self.send_drawn(event_screen(event), channel_id, partial(self._update, event, posting))

    async def _update(self, event: ClubEvent, posting: Posting, screen: Screen) -> Posting:
        if _digest(screen) == posting.shown:
            return posting
        message = self._message(event, posting)
        if message and posting.shown.endswith(_hash(screen.picture)):
            # Only its words are out of date, so the picture is not uploaded again.
            message.showing = Screen(picture=screen.picture)
        message = await self._place(event).keep(message, lambda: screen, ("event", event.id, "standings"))
        return replace(
            posting, message_id=message.id if message else posting.message_id, shown=_digest(screen)
        )

    def _place(self, event: ClubEvent) -> Place:
        return self.messages.place(event.venue)

    def _message(self, event: ClubEvent, posting: Posting) -> LiveMessage | None:
        return self._place(event).message(posting.message_id) if posting.message_id else None

    async def _leave_signpost(self, event: ClubEvent, posting: Posting) -> None:
        if message := self._message(event, posting):
            await message.show(lambda: signpost(event), Priority.POST)

    async def _send(self, event: ClubEvent, screen: Screen, *name: object) -> None:
        nonce = nonce_for(event.venue.channel_id, "event", event.id, *name)
        await self._place(event).post(lambda: screen, nonce)


def _digest(screen: Screen) -> str:
    return _hash(screen) + _hash(screen.picture)


def _hash(shown: object) -> str:
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:32]
