"""Keeping any message showing a screen: by its id, or where that cannot be done, by an interaction's token.

Nothing outside this file needs to know which of the two a message or a place is reached by.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.chat.reply import TOKEN_SECONDS, EditHandle, Reply, now
from bot.model.pace import ALLOWANCES, Pace
from bot.model.venue import Venue
from bot.render.screen import Screen

_T = TypeVar("_T")

# Called when a request is about to be made, so that only the newest state goes out.
Draw = Callable[[], Screen]

# A token older than this may not outlast the next move of a live game.
RENEW_SECONDS = TOKEN_SECONDS - ALLOWANCES[Pace.LIVE].move
# The longest wait between tries at a post whose outcome a player is waiting to hear.
POST_WAIT_SECONDS = 5
# Only a new message opens an archived thread again.
_GONE = (Fault.MESSAGE_GONE, Fault.THREAD_ARCHIVED)


async def briefly(attempt: Callable[[], Awaitable[_T]], what: str) -> _T | None:
    """Keep trying, but only for as long as a player would wait. None if it could not be done."""
    with suppress(*failures.FAILURES):
        return await failures.persistently(attempt, what, unknown_too=False, longest_wait=POST_WAIT_SECONDS)
    return None


class LiveMessage:
    """One of the bot's messages. There is one of these for each, so all writes to it know of each other."""

    def __init__(self, messages: "Messages", message_id: int, channel_id: int | None) -> None:
        self.id = message_id
        # None if it cannot be written by id: it is private, or in a place that the bot is not in.
        self.channel_id = channel_id
        # None when we cannot be sure what it holds.
        self.showing: Screen | None = None
        self.gone = False
        self._messages, self._sender = messages, messages.sender
        self._handle: EditHandle | None = None
        self._writes_begun = self._writes_in_flight = 0
        self._quiet = asyncio.Event()

    @property
    def handle(self) -> EditHandle | None:
        return self._handle if self._handle and self._handle.reply.alive else None

    @property
    def can_edit(self) -> bool:
        return not self.gone and (self.channel_id is not None or self.handle is not None)

    @property
    def is_being_written(self) -> bool:
        return self._writes_in_flight > 0

    def hold(self, handle: EditHandle) -> None:
        """Keep a token for it, if that is the only way to it, or it is a DM.

        Discord's global limit exempts tokens. But a table goes by id, so that a closed channel is noticed.
        """
        if self.channel_id is None or not handle.reply.venue.shared:
            self._handle, self.gone = handle, False
        if handle.reply.venue.needs_taps:
            self._messages.keep(self)

    async def answer(self, reply: Reply, screen: Screen) -> bool:
        """Answer a tap on it, even over an edit that is in flight. False if the answer failed."""
        handle = None

        async def edit(showing: Screen | None) -> bool:
            nonlocal handle
            # A late picture goes with the next `show`, which sends the words that it belongs to as well.
            if handle := await reply.edit(screen, showing, picture_follows=False):
                self.hold(handle)
            return handle is not None and handle.has_picture

        await self._write(screen, edit)
        return handle is not None

    async def show(self, draw: Callable[[], Screen | None], priority: Priority = Priority.EDIT) -> bool:
        """Edit it, unless it is right already or `draw` gives None. False if it is gone or out of reach."""
        while self.is_being_written:
            await self._quiet.wait()
        if not self.can_edit:
            return False
        screen = draw()
        if screen is None or screen == self.showing:
            return True

        async def by_token(handle: EditHandle) -> None:
            await self._write(screen, lambda showing: _landed(handle.edit(screen, showing)))

        async def by_id(channel_id: int) -> None:
            async with self._sender.queued(channel_id, priority):
                newest = draw()
                if newest is not None and newest != self.showing:
                    edit = partial(self._sender.edit, channel_id, self.id, newest)
                    await self._write(newest, lambda showing: _landed(edit(showing)))

        return await self._request(by_token, by_id)

    async def delete(self) -> None:
        """One that is out of reach stays."""

        async def by_id(channel_id: int) -> None:
            await self._sender.delete(channel_id, self.id)

        if self.can_edit and await self._request(EditHandle.delete, by_id):
            self.gone = True

    async def _request(
        self, by_token: Callable[[EditHandle], Awaitable[None]], by_id: Callable[[int], Awaitable[None]]
    ) -> bool:
        if handle := self.handle:
            try:
                await by_token(handle)
                return True
            except failures.FAILURES as error:
                if fault_of(error) is Fault.MESSAGE_GONE:
                    self.gone = True
                # With an id to fall back on, there is no need to wait for the token to work again.
                elif self.channel_id is None and not failures.is_shut_out(error):
                    raise
                elif self._handle is handle:
                    self._handle = None
        if self.gone or self.channel_id is None:
            return False
        try:
            await by_id(self.channel_id)
        except discord.HTTPException as error:
            if fault_of(error) not in _GONE:
                raise
            self.gone = fault_of(error) is Fault.MESSAGE_GONE
            return False
        return True

    async def _write(self, screen: Screen, request: Callable[[Screen | None], Awaitable[bool]]) -> None:
        """Two writes that overlap may land in either order, so nothing is assumed of what they leave."""
        self._writes_begun += 1
        self._writes_in_flight += 1
        self._quiet.clear()
        mine, alone = self._writes_begun, self._writes_in_flight == 1
        showing, self.showing = self.showing, None
        try:
            landed = await request(showing)
        finally:
            self._writes_in_flight -= 1
            if not self._writes_in_flight:
                self._quiet.set()
        if landed and alone and mine == self._writes_begun:
            self.showing = screen


async def _landed(request: Awaitable[None]) -> bool:
    await request
    return True


class Messages:
    """Every `LiveMessage` that is in use, by id."""

    def __init__(self, sender: Sender) -> None:
        self.sender = sender
        self._in_use: WeakValueDictionary[int, LiveMessage] = WeakValueDictionary()
        # Those that would be out of reach for good if their tokens were forgotten. A restart loses them.
        self._kept: TTLCache[int, LiveMessage] = TTLCache(10**6, TOKEN_SECONDS, timer=now)

    def get(self, message_id: int, channel_id: int | None) -> LiveMessage:
        if (message := self._in_use.get(message_id)) is None:
            message = self._in_use[message_id] = LiveMessage(self, message_id, channel_id)
        return message

    def keep(self, message: LiveMessage) -> None:
        self._kept[message.id] = message

    def tapped(self, reply: Reply) -> LiveMessage:
        tapped = reply.interaction.message
        assert tapped is not None
        by_id = not (reply.venue.needs_taps or tapped.flags.ephemeral)
        return self.get(tapped.id, tapped.channel.id if by_id else None)

    def sent(self, handle: EditHandle, screen: Screen, *, private: bool = False) -> LiveMessage:
        """One that has just gone out through a token, as an answer or after one."""
        venue = handle.reply.venue
        by_id = not (venue.needs_taps or private)
        message = self.get(handle.message_id, venue.channel_id if by_id else None)
        message.hold(handle)
        message.showing = screen if handle.has_picture else None
        return message

    def channel(self, channel_id: int) -> "Place":
        """A server's channel, a thread or a DM."""
        return Place(self, channel_id)

    def place(self, venue: Venue, *, private_will_do: bool = False) -> "Place":
        """`private_will_do` is for messages that have one reader, where Discord lets nobody else see them."""
        if venue.needs_taps:
            return _AnsweringPlace(self, venue.channel_id, private_will_do)
        return Place(self, venue.channel_id)


class Place:
    """Where messages are posted."""

    def __init__(self, messages: Messages, channel_id: int) -> None:
        self.channel_id = channel_id
        self._messages = messages

    @property
    def can_post(self) -> bool:
        return True

    def message(self, message_id: int) -> LiveMessage:
        return self._messages.get(message_id, self.channel_id)

    def heard(self, reply: Reply) -> bool:
        """Take note of a command or a tap. True if there may now be more that can be done."""
        return False

    def should_renew(self, message: LiveMessage) -> bool:
        """Whether it is better posted again now than lost hold of before its next change."""
        return False

    async def post(
        self,
        draw: Draw,
        nonce: str,
        priority: Priority = Priority.POST,
        *,
        silent: bool = False,
        again: bool = False,
    ) -> LiveMessage | None:
        """None if it turns out that nothing can be posted until the place is next heard from.

        `again` says that the nonce may have been used, so that Discord may answer with the older message.
        """
        sender = self._messages.sender
        async with sender.queued(self.channel_id, priority):
            screen = draw()
            message = self.message(await sender.send(self.channel_id, screen, nonce, silent=silent))
        message.showing = None if again else screen
        return message

    async def post_now(self, screen: Screen, name: object) -> LiveMessage | None:
        """For a player who is waiting to hear. None if it cannot be done in a few seconds."""
        if not self.can_post:
            return None
        nonce = nonce_for(self.channel_id, name)
        return await briefly(lambda: self.post(lambda: screen, nonce, Priority.HAND), f"posting {name}")

    async def keep(self, message: LiveMessage | None, draw: Draw, name: object) -> LiveMessage | None:
        """Have the message show this, or post it again if it has gone. Gives whichever now shows it."""
        if (message and await message.show(draw, Priority.POST)) or not self.can_post:
            return message
        return await self.post(draw, nonce_for(self.channel_id, name, message and message.id)) or message


class _AnsweringPlace(Place):
    """One that the bot is not in, where all must go through the tokens of commands and taps made there."""

    def __init__(self, messages: Messages, channel_id: int, private_will_do: bool) -> None:
        super().__init__(messages, channel_id)
        self._private_will_do = private_will_do
        # The latest interaction there that can add a message.
        self._reply: Reply | None = None
        # The users whose public answers have turned out to be private.
        self._forced_private: set[int] = set()

    @property
    def can_post(self) -> bool:
        return self._reply is not None and self._reply.can_send

    def message(self, message_id: int) -> LiveMessage:
        return self._messages.get(message_id, None)

    def heard(self, reply: Reply) -> bool:
        reply.forced_private |= reply.interaction.user.id in self._forced_private
        usable = reply.interaction.channel_id == self.channel_id and self._would_be_seen(reply)
        if usable:
            self._reply = reply
        return usable

    def should_renew(self, message: LiveMessage) -> bool:
        if self._reply is None or message.handle is None:
            return False
        return message.handle.reply.age > RENEW_SECONDS > self._reply.age

    async def post(
        self,
        draw: Draw,
        nonce: str,
        priority: Priority = Priority.POST,
        *,
        silent: bool = False,
        again: bool = False,
    ) -> LiveMessage | None:
        reply, screen = self._reply, draw()
        assert reply is not None
        try:
            handle = await reply.follow_up(screen)
            if self._would_be_seen(reply):
                return self._messages.sent(handle, screen)
            self._forced_private.add(reply.interaction.user.id)
            self._forget(reply)
            await handle.delete()
        except discord.HTTPException as error:
            # The place is never lost, since the next tap brings a new token.
            if not failures.is_shut_out(error):
                raise
            self._forget(reply)
        return None

    def _would_be_seen(self, reply: Reply) -> bool:
        return self._private_will_do or not reply.forced_private

    def _forget(self, reply: Reply) -> None:
        if self._reply is reply:
            self._reply = None
