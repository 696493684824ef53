"""A game's table in a place that the bot is not in, where all must go through interactions' tokens."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import replace

import discord

from bot.chat import failures
from bot.chat.publish.channel import ChannelPublisher
from bot.chat.publish.published import PublishedGame
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender
from bot.chat.reply import TOKEN_SECONDS, Reply
from bot.delivery.channel import ChannelEvent, ChannelFacts, Posted, Tapped, after
from bot.model.pace import ALLOWANCES, Pace
from bot.render.game.posts import Post
from bot.render.screen import Screen

# A token older than this may not outlast the next move of a live game.
RENEW_SECONDS = TOKEN_SECONDS - ALLOWANCES[Pace.LIVE].move


class OutsidePublisher(ChannelPublisher):
    def __init__(self, game: PublishedGame, sender: Sender, settled: Callable[[], None]) -> None:
        super().__init__(game, sender, settled)
        # The latest interaction there that can add a message.
        self._reply: Reply | None = None
        # Those whose public answers have turned out to be private.
        self._forced_private: set[int] = set()
        self._taps: list[Tapped] = []

    def carry_on_from(self, before: ChannelPublisher) -> None:
        super().carry_on_from(before)
        if isinstance(before, OutsidePublisher):
            self._reply, self._forced_private = before._reply, before._forced_private

    def heard(self, reply: Reply) -> None:
        reply.forced_private |= reply.interaction.user.id in self._forced_private
        if reply.interaction.channel_id == self._channel_id and self._is_seen_by_all(reply):
            self._reply = reply
            self.touch()

    async def answer_on_table(self, reply: Reply) -> None:
        """If a copy of the table was tapped, redraw it. That token can then edit it for a while."""
        await self.load()
        tapped = reply.interaction.message
        if tapped is None or (tapped.flags.ephemeral and tapped.id != self.message_id):
            return
        with self.held():
            screen, alone = self._screen(self._posts()[0]), self._worker is None
            if handle := await reply.edit(screen):
                self.sender.handles.keep(handle)
                self._taps.append(Tapped(tapped.id))
                if tapped.id >= self.message_id:
                    # An edit that was in flight may land after this one.
                    self._showing = screen if alone else None
            self.heard(reply)

    async def refresh(self) -> None:
        await self.load()
        while self._taps:
            self._delivery = after(self._delivery, self._taps.pop(0))
        await super().refresh()

    def _is_seen_by_all(self, reply: Reply) -> bool:
        """A private table will do for one player, but not a result that is meant for the channel."""
        return not reply.forced_private or (len(self._setup.people) == 1 and self._game.scene().public)

    def _facts(self, due: list[Post]) -> ChannelFacts:
        reply, handle = self._reply, self.sender.handles.on(self.message_id)
        return replace(
            super()._facts(due),
            has_token=reply is not None and reply.can_send,
            has_edit_handle=handle is not None,
            handle_expiring=bool(reply and handle and handle.reply.age > RENEW_SECONDS > reply.age),
        )

    def _queued(self, priority: Priority) -> AbstractAsyncContextManager[None]:
        # Discord's global limit does not count them.
        return nullcontext()

    async def _send(self, screen: Screen) -> Posted | ChannelEvent:
        reply = self._reply
        assert reply is not None
        try:
            handle = await reply.follow_up(screen)
            if not self._is_seen_by_all(reply):
                self._forced_private.add(reply.interaction.user.id)
                self._forget(reply)
                await handle.delete()
                return ChannelEvent.REFUSED
        except discord.HTTPException as error:
            if failures.is_shut_out(error):
                self._forget(reply)
            raise
        self._showing = screen
        self.sender.handles.keep(handle)
        return Posted(handle.message_id)

    async def _edit(self, screen: Screen, showing: Screen | None) -> None:
        handle = self.sender.handles.on(self.message_id)
        assert handle is not None
        try:
            await handle.edit(screen, showing)
        except discord.HTTPException as error:
            if failures.is_shut_out(error):
                self.sender.handles.drop(handle)
            raise

    async def _delete(self, message_id: int) -> None:
        """One that is out of reach stays, until somebody taps it."""
        if handle := self.sender.handles.on(message_id):
            try:
                await handle.delete()
            except discord.HTTPException as error:
                await self._refused(error)

    async def _refused(self, error: discord.HTTPException) -> None:
        """The place is never lost, since the next tap brings a new token."""
        if not failures.is_shut_out(error):
            raise error

    def _forget(self, reply: Reply) -> None:
        if self._reply is reply:
            self._reply = None
