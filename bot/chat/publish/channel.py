"""A game's posts in its channel: gathering the facts for `delivery.channel`, and carrying out its plan."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.live import LiveMessage, Messages, Place
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import nonce_for
from bot.chat.reply import Reply, now
from bot.delivery.channel import (
    ChannelDelivery,
    ChannelEffect,
    ChannelEvent,
    ChannelFacts,
    DeletePost,
    EditPost,
    Posted,
    SendPost,
    StartThread,
    Tapped,
    after,
    plan,
)
from bot.model.server import TablePlace, TableStyle
from bot.model.venue import ChannelLoss
from bot.render.game.posts import Post, PostKind, channel_posts
from bot.render.game.table import (
    NO_PERMISSION,
    ON_THEIR_WAY,
    PICTURES_REFUSED,
    post_screen,
    thread_name,
    without_picture,
)
from bot.render.screen import Screen, lines

# How often a lost channel is tried, when the gateway shows nothing wrong with it.
RETRY_SECONDS = 300
THREAD_SECONDS = 3
# A channel takes about one request a second, so in a crowded one each summary is redrawn only this often.
SUMMARY_SECONDS = 60


class ChannelPublisher(Publisher):
    # The name has been stored since the first release.
    BOOKMARK = "feed"

    def __init__(self, game: PublishedGame, messages: Messages, settled: Callable[[], None]) -> None:
        super().__init__(f"game {game.id}: the table", messages, settled)
        # The game before, whose result should be in the channel ahead of this one's opening.
        self._comes_after: Publisher | None = None
        self._game, self._setup = game, game.scene().setup
        # Told whenever the last post becomes another message.
        self.on_posted: Callable[[], None] = lambda: None
        # Whether enough games share the channel to use up its rate limit.
        self.is_crowded: Callable[[], bool] = lambda: False
        # A challenge's message becomes the opening, and a private game's is never posted.
        if self._setup.opening_id:
            self._delivery = ChannelDelivery(1, self._setup.opening_id)
        else:
            self._delivery = ChannelDelivery(0 if game.scene().public else 1)
        # A private table will do for one player, but not a result that is meant for the channel.
        alone = len(self._setup.people) == 1 and game.scene().public
        self._venue = messages.place(self._setup.venue, private_will_do=alone)
        # As it was before anything was sent, and as it is stored.
        self._first = self._delivery
        self._saved: ChannelDelivery | None = None
        # Held here, so that what it shows is remembered.
        self._last: LiveMessage | None = None
        self._taps: list[Tapped] = []
        # After a crash or a failure, a post may be answered with an older message that had its nonce.
        self._maybe_sent = False
        self._attach_refused = False
        self._retry_from = 0.0
        self._buried = 0
        self._next_summary: asyncio.TimerHandle | None = None
        # The last screen drawn, and everything that it was drawn from.
        self._drawn: tuple[object, Screen] | None = None

    @property
    def message_id(self) -> int:
        return self._delivery.message_id

    @property
    def busy(self) -> bool:
        return super().busy or self._score_is_put_off

    @property
    def _score_is_put_off(self) -> bool:
        """A result or a new button is never put off."""
        if self._next_summary is None or self._showing is None or self._game.scene().view.result:
            return False
        post = self._posts()[-1]
        return post.kind is PostKind.SUMMARY and self._screen(post).rows == self._showing.rows

    @property
    def _place(self) -> Place:
        return self._venue

    @property
    def _channel_id(self) -> int:
        return self._place.channel_id

    @property
    def _message(self) -> LiveMessage | None:
        """The last post."""
        self._last = self._place.message(self.message_id) if self.message_id else None
        return self._last

    @property
    def _showing(self) -> Screen | None:
        return self._message.showing if self._message else None

    def _posts(self) -> list[Post]:
        return channel_posts(self._game.scene())

    def carry_on_from(self, before: "ChannelPublisher") -> None:
        self._comes_after, self._venue = before, before._venue

    def bring_down(self) -> None:
        self._buried = self.message_id
        self.touch()

    def heard(self, reply: Reply) -> None:
        if self._place.heard(reply) or self._game.scene().channel_loss:
            self.touch()

    async def open_with(self, reply: Reply) -> None:
        """Announce a new game as the answer to the command or tap that started it."""
        screen, tapped = self._screen(self._posts()[0]), reply.interaction.message
        if tapped and tapped.id == self._delivery.message_id:
            self._last = self.messages.tapped(reply)
            await self._last.answer(reply, screen)
        elif not self._game.scene().public:
            await reply.private(replace(screen, text=lines(screen.text, ON_THEIR_WAY)))
        elif self._delivery.posted or reply.interaction.channel_id != self._channel_id:
            await reply.private(f"The game is on. {ON_THEIR_WAY}")
        elif self._posts()[0].kind is not PostKind.OPENING:
            if handle := await reply.public(screen):
                self._delivery = after(self._delivery, Posted(handle.message_id))
                self._last = self.messages.sent(handle, screen)
        else:
            # Counted as posted even if the answer fails: an answer has no nonce, so it is not repeated.
            await reply.public(screen)
            self._delivery = after(self._delivery, Posted(0))

    async def answer_on_table(self, reply: Reply) -> None:
        """If a copy of the table was tapped, redraw it. That token can then edit it for a while."""
        await self.load()
        tapped = reply.interaction.message
        if tapped is None or (tapped.flags.ephemeral and tapped.id != self.message_id):
            return
        with self.held():
            if await self.messages.tapped(reply).answer(reply, self._screen(self._posts()[0])):
                self._taps.append(Tapped(tapped.id))
            self.heard(reply)

    async def refresh(self) -> None:
        if not self._setup.venue.shared:
            return
        if self._comes_after:
            await self._comes_after.caught_up(None)
            self._comes_after = None
        await self.load()
        while self._taps:
            self._delivery = after(self._delivery, self._taps.pop(0))
        while True:
            if (delivery := self._delivery) != self._saved:
                await self.sender.store.bookmarks.save(self._game.id, self.BOOKMARK, delivery)
                self._saved = delivery
            due, lost = self._posts(), self._game.scene().channel_loss
            self._delivery, effect = plan(self._delivery, self._facts(due))
            if effect is None:
                return
            outcome = await self._carry_out(effect, due)
            self._delivery = after(self._delivery, outcome)
            if isinstance(outcome, Posted) and self._delivery.posted == len(due):
                self.on_posted()
            if lost and isinstance(effect, SendPost | EditPost) and outcome is not ChannelEvent.REFUSED:
                await self._game.report_channel_back()

    async def load(self) -> None:
        if self._saved is None:
            stored = await self.sender.store.bookmarks.load(self._game.id, self.BOOKMARK, ChannelDelivery)
            # A tap and the worker may both have been loading.
            if self._saved is None:
                self._maybe_sent = stored is not None or self._game.begun
                self._saved, self._delivery = stored or self._first, stored or self._delivery

    def _facts(self, due: list[Post]) -> ChannelFacts:
        delivery, message = self._delivery, self._message
        return ChannelFacts(
            due=len(due),
            can_post=self._place.can_post,
            can_edit=message is not None and message.can_edit,
            should_renew=message is not None and self._place.should_renew(message),
            channel_lost=self._game.scene().channel_loss is not None,
            may_be_back=self._may_be_back(),
            last_is_current=not delivery.message_id
            or self._score_is_put_off
            or self._screen(due[: delivery.posted][-1]) == self._showing,
            wants_thread=self._game.scene().place == TablePlace(TableStyle.THREAD),
            buried=self._buried,
        )

    def _may_be_back(self) -> bool:
        if self._game.scene().channel_loss is None:
            self._retry_from = time.monotonic() + RETRY_SECONDS
        elif not self.sender.looks_open(self._channel_id):
            # The gateway knows the cause, so it will know when that has gone.
            self._retry_from = 0
            return False
        return time.monotonic() >= self._retry_from

    async def _carry_out(self, effect: ChannelEffect, due: list[Post]) -> Posted | ChannelEvent:
        match effect:
            case StartThread(message_id):
                await self._game.report_thread(await self._start_thread(message_id))
                return ChannelEvent.DONE
            case DeletePost(message_id):
                await self._place.message(message_id).delete()
                return ChannelEvent.DELETED
        return await self._write(effect, due[effect.index])

    async def _start_thread(self, message_id: int) -> int | None:
        name = thread_name(self._game.scene())
        # Left to finish if it is late, since a request is not safe to cancel.
        starting = self.sender.tasks.spawn(
            self.sender.start_thread(self._channel_id, message_id, name), self._name
        )
        await asyncio.wait([starting], timeout=THREAD_SECONDS)
        return starting.result() if starting.done() else None

    async def _write(self, effect: SendPost | EditPost, post: Post) -> Posted | ChannelEvent:
        try:
            if isinstance(effect, SendPost):
                return await self._send(post)
            return await self._edit(post, blocking=effect.blocking)
        except discord.HTTPException as error:
            if fault_of(error) is Fault.MESSAGE_GONE:
                return ChannelEvent.NONCE_SPENT
            await self._refused(error)
            return ChannelEvent.REFUSED

    async def _send(self, post: Post) -> Posted | ChannelEvent:
        maybe_sent, self._maybe_sent = self._maybe_sent, True
        nonce = nonce_for(self._game.scene().fingerprint, self._game.id, *self._place_in_game())
        message = await self._place.post(lambda: self._screen(post), nonce, silent=True, again=maybe_sent)
        if message is None:
            return ChannelEvent.REFUSED
        self._last, self._maybe_sent = message, False
        return Posted(message.id)

    async def _edit(self, post: Post, *, blocking: bool) -> ChannelEvent:
        message, drawn_at = self._message, now()
        assert message is not None

        def draw() -> Screen:
            nonlocal drawn_at
            drawn_at = now()
            return self._screen(post)

        if not await message.show(draw, Priority.POST if blocking else Priority.EDIT):
            # One that is only out of reach is still there, and is deleted if it comes within reach again.
            out_of_reach = not (message.gone or message.can_edit)
            return ChannelEvent.REFUSED if out_of_reach else ChannelEvent.UNEDITABLE
        if not blocking:
            self.shown_up_to(drawn_at)
        if post.kind is PostKind.SUMMARY and self._next_summary is None and self.is_crowded():
            self._put_off_summary()
        return ChannelEvent.DONE

    def _put_off_summary(self) -> None:
        def due() -> None:
            self._next_summary = None
            if self._game.scene().view.result is None:
                self.touch()

        self._next_summary = asyncio.get_running_loop().call_later(SUMMARY_SECONDS, due)

    def _screen(self, post: Post) -> Screen:
        scene = self._game.scene()
        sources = (post, scene, self.may_upload, self.is_giving_way)
        if self._drawn is None or self._drawn[0] != sources:
            screen = post_screen(scene, post)
            if screen.picture and not (self.may_upload and self._may_attach()):
                permitted = self._may_attach() and not self._attach_refused
                screen = without_picture(screen, PICTURES_REFUSED if permitted else NO_PERMISSION)
            elif self.is_giving_way:
                screen = without_picture(screen, None)
            self._drawn = sources, screen
        return self._drawn[1]

    def _may_attach(self) -> bool:
        granted = self.sender.permissions_in(self._channel_id)
        return granted is None or granted.attach_files

    async def _refused(self, error: discord.HTTPException) -> None:
        """Raises the error again, unless it is one that lasts."""
        fault, missing = fault_of(error), self.sender.missing_permissions(self._channel_id)
        if fault is Fault.NO_PERMISSION and not missing and self._may_attach() and self.pause_uploads():
            self._attach_refused = True
        elif loss := failures.channel_loss(fault, missing):
            self._retry_from = time.monotonic() + RETRY_SECONDS
            await self._report(loss)
        else:
            raise error

    async def _report(self, loss: ChannelLoss) -> None:
        await self._game.report_channel_loss(loss)

    def _place_in_game(self) -> tuple[object, ...]:
        return self._delivery.posted, self._delivery.reposts
