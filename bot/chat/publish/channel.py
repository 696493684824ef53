"""A game's posts in its channel: gathering the facts for `delivery.channel`, and carrying out its plan."""

import time
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.chat.reply import EditHandle, Reply, now
from bot.delivery.channel import (
    ChannelDelivery,
    ChannelEvent,
    ChannelFacts,
    EditPost,
    Posted,
    SendPost,
    after,
    plan,
)
from bot.model.venue import Reach
from bot.render.game.table import ON_THEIR_WAY, Post, PostKind, post_screen, posts, without_picture
from bot.render.screen import Screen, lines

# As stored since the first release.
BOOKMARK = "feed"
# How often a lost channel is tried, when the gateway shows nothing wrong with it.
RETRY_SECONDS = 300


class ChannelPublisher(Publisher):
    def __init__(self, game: PublishedGame, sender: Sender, settled: Callable[[], None]) -> None:
        super().__init__(f"game {game.id}: the table", sender, settled)
        # The game before, whose result should be in the channel ahead of this one's opening.
        self.comes_after: Publisher | None = None
        self._game, self._setup = game, game.scene().setup
        self._channel_id = self._setup.venue.channel_id
        self._by_id = self._setup.venue.reach is Reach.CHANNEL
        # A challenge's message becomes the opening, and a private game's is never posted.
        opening_id = self._setup.opening_id or 0
        self._delivery = ChannelDelivery(int(bool(opening_id) or not self._setup.policy.public), opening_id)
        self._saved: ChannelDelivery | None = None
        self._showing: Screen | None = None
        # Where the bot can only answer: the latest interaction there, and its hold on the last post.
        self._reply: Reply | None = None
        self._handle: EditHandle | None = None
        # After a crash or a failure, a post may be answered with an older message that had its nonce.
        self._maybe_sent = False
        self._attach_refused = False
        self._retry_from = 0.0
        # The last screen drawn, and everything that it was drawn from.
        self._drawn: tuple[object, Screen] | None = None

    def heard(self, reply: Reply) -> None:
        if not self._by_id and reply.interaction.channel_id == self._channel_id:
            self._reply = reply
            self.touch()
        elif self._game.scene().channel_loss:
            self.touch()

    async def open_with(self, reply: Reply) -> None:
        """Announce a new game as the answer to the command or tap that started it."""
        screen, tapped = self._screen(Post(PostKind.OPENING)), reply.interaction.message
        if tapped and tapped.id == self._delivery.message_id:
            self._handle = await reply.update(screen)
            self._showing = screen if self._handle else None
        elif not self._setup.policy.public:
            await reply.private(replace(screen, text=lines(screen.text, ON_THEIR_WAY)))
        elif self._delivery.posted or reply.interaction.channel_id != self._channel_id:
            await reply.private(f"The game is on. {ON_THEIR_WAY}")
        else:
            # Counted as posted even if the answer fails: an answer has no nonce, so it is not repeated.
            await reply.public(screen)
            self._delivery = after(self._delivery, Posted(0))

    async def refresh(self) -> None:
        if self.comes_after:
            await self.comes_after.caught_up(None)
            self.comes_after = None
        if self._saved is None:
            stored = await self.sender.store.bookmarks.load(self._game.id, BOOKMARK, ChannelDelivery)
            self._maybe_sent = stored is not None or self._game.begun
            self._saved = self._delivery = stored or self._delivery
        while True:
            if self._delivery != self._saved:
                await self.sender.store.bookmarks.save(self._game.id, BOOKMARK, self._delivery)
                self._saved = self._delivery
            due = posts(self._game.scene())
            self._delivery, effect = plan(self._delivery, self._facts(due))
            if effect is None:
                return
            lost = self._game.scene().channel_loss
            outcome = await self._carry_out(effect, due[effect.index])
            self._delivery = after(self._delivery, outcome)
            if lost and (outcome is ChannelEvent.EDITED or isinstance(outcome, Posted)):
                await self._game.report_channel_back()

    def _facts(self, due: list[Post]) -> ChannelFacts:
        delivery = self._delivery
        return ChannelFacts(
            due=len(due),
            reach=self._setup.venue.reach,
            channel_lost=self._game.scene().channel_loss is not None,
            may_be_back=self._may_be_back(),
            last_is_current=not delivery.message_id
            or self._screen(due[delivery.posted - 1]) == self._showing,
            has_token=self._reply is not None and self._reply.alive,
            has_edit_handle=self._handle is not None and self._handle.reply.alive,
        )

    def _may_be_back(self) -> bool:
        if self._game.scene().channel_loss is None:
            self._retry_from = time.monotonic() + RETRY_SECONDS
        elif not self.sender.looks_open(self._channel_id):
            # The gateway knows the cause, so it will know when that has gone.
            self._retry_from = 0
            return False
        return time.monotonic() >= self._retry_from

    async def _carry_out(self, effect: SendPost | EditPost, post: Post) -> Posted | ChannelEvent:
        editing = isinstance(effect, EditPost)
        last = isinstance(effect, EditPost) and not effect.blocking
        try:
            async with self.sender.queued(self._channel_id, Priority.EDIT if last else Priority.POST):
                if not editing:
                    return Posted(await self._send(post))
                await self._edit(post, last=last)
        except discord.HTTPException as error:
            if editing and fault_of(error) in (Fault.MESSAGE_GONE, Fault.THREAD_ARCHIVED):
                return ChannelEvent.UNEDITABLE
            if fault_of(error) is Fault.MESSAGE_GONE:
                return ChannelEvent.NONCE_SPENT
            await self._refused(error)
            return ChannelEvent.REFUSED
        return ChannelEvent.EDITED

    async def _send(self, post: Post) -> int:
        screen, delivery = self._screen(post), self._delivery
        maybe_sent, self._maybe_sent = self._maybe_sent, True
        if self._reply:
            self._handle = await self._reply.follow_up(screen)
            message_id, maybe_sent = self._handle.message_id, False
        else:
            nonce = nonce_for(
                self._game.scene().fingerprint, self._game.id, delivery.posted, delivery.reposts
            )
            message_id = await self.sender.send(self._channel_id, screen, nonce, silent=True)
        self._showing, self._maybe_sent = None if maybe_sent else screen, False
        return message_id

    async def _edit(self, post: Post, *, last: bool) -> None:
        drawn_at, screen, showing, self._showing = now(), self._screen(post), self._showing, None
        if self._handle and not self._by_id:
            await self._handle.edit(screen, showing)
        else:
            await self.sender.edit(self._channel_id, self._delivery.message_id, screen, showing)
        self._showing = screen
        if last:
            self.shown_up_to(drawn_at)

    def _screen(self, post: Post) -> Screen:
        scene = self._game.scene()
        sources = (post, scene, len(self.sender.faces), self.may_upload)
        if self._drawn is None or self._drawn[0] != sources:
            screen = post_screen(scene, post, self.sender.faces)
            if screen.picture and not (self.may_upload and self._may_attach()):
                screen = without_picture(screen, permitted=self._may_attach() and not self._attach_refused)
            self._drawn = sources, screen
        return self._drawn[1]

    def _may_attach(self) -> bool:
        granted = self.sender.permissions_in(self._channel_id)
        return granted is None or granted.attach_files

    async def _refused(self, error: discord.HTTPException) -> None:
        """Raises the error again, unless it is one that lasts."""
        fault, missing = fault_of(error), self.sender.missing_permissions(self._channel_id)
        if not self._by_id and failures.is_shut_out(error):
            self._reply = self._handle = None
        elif fault is Fault.NO_PERMISSION and not missing and self._may_attach() and self.pause_uploads():
            self._attach_refused = True
        elif loss := failures.channel_loss(fault, missing):
            self._retry_from = time.monotonic() + RETRY_SECONDS
            await self._game.report_channel_loss(loss)
        else:
            raise error
