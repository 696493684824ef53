"""Answering one interaction: always within Discord's three seconds, and only ever once."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.payloads import to_answer, to_edit, to_send
from bot.chat.places import FOLLOW_UPS, is_forced_private, venue_of
from bot.chat.timeouts import token_timeout
from bot.chat.uplink import uplink_of
from bot.model.refusal import RequestRefusal
from bot.render.finish import finished
from bot.render.refusal import explain
from bot.render.screen import Screen, in_words

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# If the answer is not ready by then, Discord is asked to wait for it.
# If it is ready but its picture is still uploading, it is sent again without, and the picture follows.
DEFER_SECONDS = 1.5
# A picture that is up within this shows that the next one can go with its answer again.
QUICK_UPLOAD_SECONDS = 1.0
# A token lasts 15 minutes. The last one is left alone, as a margin.
TOKEN_SECONDS = 14 * 60
ATTEMPTS = 4


def now() -> float:
    """discord.py's clock, which the simulator can move."""
    return discord.utils.utcnow().timestamp()


class Reply:
    """A failure to answer is logged and not raised: by then the move is made, and must still be shown."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._uplink = uplink_of(interaction.client)
        self._uplink.begin(self)
        # Whether the answer had to go without its picture.
        self.picture_was_late = False
        # The player's setting, which holds for whatever only they see.
        self.words_only = False
        self.venue = venue_of(interaction)
        tapped = interaction.message
        self.tapped_privately = tapped is not None and tapped.flags.ephemeral
        self.tapped_a_dm = tapped is not None and not (self.tapped_privately or self.venue.shared)
        # Foreseen from their permissions, or found out from an answer.
        self.forced_private = is_forced_private(interaction)
        self._follow_ups_left = FOLLOW_UPS if self.venue.needs_taps else math.inf
        self._received = now()
        # Discord takes nothing else for an interaction until it has the answer.
        self._lock = asyncio.Lock()
        self._answered = asyncio.Event()
        # True while a deferred command or file shows "thinking…", which the next message must replace.
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer_soon)

    @property
    def age(self) -> float:
        return now() - self._received

    @property
    def alive(self) -> bool:
        return self.age < TOKEN_SECONDS

    @property
    def can_send(self) -> bool:
        return self.alive and self._follow_ups_left > 0

    def keep_only_the_token(self) -> None:
        """Once the tap has been served. Every game holds a few replies, and the message is most of each."""
        if self._answered.is_set():
            self.interaction.message = None

    async def private(self, screen: Screen | str) -> "EditHandle | None":
        screen = _as_screen(screen)
        return await self._tried(
            partial(self.send, private=True), in_words(screen) if self.words_only else screen
        )

    async def public(self, screen: Screen) -> "EditHandle | None":
        return await self._tried(partial(self.send, private=False), screen)

    async def for_all(self, screen: Screen) -> "EditHandle | None":
        """A public message that is no use unless others see it. None, and no message, if they would not."""
        handle = None if self.forced_private else await self.public(screen)
        if handle and self.forced_private:
            await self._tried(lambda _: handle.delete(), screen)
        return None if self.forced_private else handle

    async def update(self, screen: Screen | str) -> "EditHandle | None":
        """Replace the message that was tapped. Words only gets a new one, since an edit is not announced."""
        screen, tapped = _as_screen(screen), self.interaction.message
        if not (self.words_only and tapped and self.tapped_privately):
            return await self.edit(screen)
        heard = finished(in_words(screen))
        # When only the buttons change, an edit keeps the reader's place among them.
        if heard.text == tapped.content and not heard.box:
            return await self.edit(in_words(screen))
        await self.acknowledge()
        if sent := await self.private(screen):
            await self._tried(lambda _: EditHandle(self, tapped.id, original=True).delete(), screen)
        return sent

    async def edit(
        self, screen: Screen, showing: Screen | None = None, *, picture_follows: bool = True
    ) -> "EditHandle | None":
        """Edit the message that was tapped. Unless `picture_follows`, a late one is left to the caller."""
        return await self._tried(
            partial(self._update, showing=showing, picture_follows=picture_follows), screen
        )

    async def open_form(self, modal: discord.ui.Modal) -> None:
        """Only the answer itself can open one, so it is too late once Discord has been asked to wait."""

        async def answer(nothing: Screen) -> bool:
            async with self._lock:
                if self._answered.is_set():
                    return False
                async with token_timeout(nothing):
                    await self._answer(self.interaction.response.send_modal(modal))
                return True

        if await self._tried(answer, Screen()) is False:
            await self.private(explain(RequestRefusal.FORM_TOO_LATE))

    async def acknowledge(self) -> None:
        """Answer with nothing yet, so that others may add their messages first."""
        await self._tried(self._defer, Screen())

    async def send(self, screen: Screen, *, private: bool, silent: bool = False) -> "EditHandle":
        """Add a message, as the answer or after it. Unlike the methods above, this raises."""
        if screen.file:
            # A file may take longer to upload than Discord waits for an answer.
            await self._defer(screen)
        async with self._lock:
            handle = None if self._answered.is_set() else await self._answer_with_message(screen, private)
            return handle or await self._send_after_answer(screen, private=private, silent=silent)

    async def follow_up(self, screen: Screen) -> "EditHandle":
        """Add a silent public message once the interaction has had its own answer. This raises too."""
        await asyncio.wait_for(self._answered.wait(), 2 * DEFER_SECONDS)
        return await self.send(screen, private=False, silent=True)

    async def _send_after_answer(self, screen: Screen, *, private: bool, silent: bool) -> "EditHandle":
        interaction = self.interaction
        async with token_timeout(screen):
            if self._thinking:
                # The wait was private, and that cannot be changed now.
                filled = await interaction.edit_original_response(
                    **to_edit(interaction.client, screen if private else Screen("Done."))
                )
                self._thinking = False
                if private:
                    return EditHandle(self, filled.id, original=True)
            message = await interaction.followup.send(
                **to_send(interaction.client, screen), ephemeral=private, silent=silent, wait=True
            )
            self._follow_ups_left -= 1
            self.forced_private |= message.flags.ephemeral and not private
            return EditHandle(self, message.id, original=False)

    async def _answer_with_message(self, screen: Screen, private: bool) -> "EditHandle | None":
        """None if it turns out that an answer on the tapped message got through, though we never heard so."""
        interaction, tapped = self.interaction, self.interaction.message

        async def answer(screen: Screen) -> EditHandle | None:
            parts = to_send(interaction.client, screen)
            async with token_timeout(screen):
                sent = await self._answer(interaction.response.send_message(**parts, ephemeral=private))
                if sent and sent.message_id:
                    message_id, ephemeral = sent.message_id, sent.is_ephemeral()
                else:
                    message = await interaction.original_response()
                    message_id, ephemeral = message.id, message.flags.ephemeral
            if tapped and message_id == tapped.id:
                return None
            self.forced_private |= ephemeral and not private
            return EditHandle(self, message_id, original=True)

        if screen.picture is None:
            return await answer(screen)
        if not self._uplink.is_slow and (handle := await self._if_uploaded_in_time(partial(answer, screen))):
            return handle
        # Not a deferral, which could not ping, and would have to be filled with the picture.
        if (handle := await answer(replace(screen, picture=None))) is None:
            return None
        return replace(handle, has_picture=await self._add_picture(handle.message_id, screen))

    async def _update(self, screen: Screen, showing: Screen | None, *, picture_follows: bool) -> "EditHandle":
        tapped = self.interaction.message
        assert tapped is not None
        handle = EditHandle(self, tapped.id, original=True)
        if tapped.id in self._uplink.following:
            self._uplink.following[tapped.id] = screen
        async with self._lock:
            if self._answered.is_set():
                await handle.edit(screen, showing)
                return handle
            # A picture that would follow anyway is not worth waiting for on a slow link.
            text_first = picture_follows and self._uplink.is_slow
            try:
                whole = await self._answer_in_place(screen, showing, tapped, text_first=text_first)
            except discord.HTTPException as error:
                if self._answered.is_set() or fault_of(error) is not Fault.BAD_REQUEST:
                    raise
                # The file that was to be kept has been replaced since the tap.
                whole = await self._answer_in_place(screen, None, tapped, text_first=text_first)
            if picture_follows and not whole:
                whole = await self._add_picture(tapped.id, screen)
        return replace(handle, has_picture=whole)

    async def _answer_in_place(
        self, screen: Screen, showing: Screen | None, tapped: discord.Message, *, text_first: bool
    ) -> bool:
        """False if its picture was left behind."""
        interaction = self.interaction

        async def answer(parts: dict[str, Any]) -> bool:
            async with token_timeout(screen):
                await self._answer(interaction.response.edit_message(**parts))
            return True

        parts = to_answer(interaction.client, screen, showing, tapped)
        if not any(isinstance(each, discord.File) for each in parts["attachments"]):
            await answer(parts)
        elif text_first or not await self._if_uploaded_in_time(partial(answer, parts)):
            # The old picture goes too, since it would contradict the new words.
            await answer(parts | {"attachments": []})
            return False
        return True

    async def _if_uploaded_in_time(self, answer: Callable[[], Awaitable[_T]]) -> _T | None:
        """None if the answer must go without its picture. The one that was given up on may yet land first."""
        try:
            async with asyncio.timeout_at(self._timer.when()):
                return await answer()
        except TimeoutError:
            self.picture_was_late = True
            return None

    async def _add_picture(self, message_id: int, screen: Screen) -> bool:
        """Send only the picture, since a later tap may turn the page first. Then its picture follows too.

        A failure is not raised, since the answer is there and must not be sent again.
        """
        following = self._uplink.following
        if message_id in following:
            return False
        following[message_id], sent = screen, None
        self._uplink.is_slow = True
        try:
            while sent is None or sent.picture != following[message_id].picture:
                sent, started = following[message_id], now()
                pictures = to_edit(self.interaction.client, sent)["attachments"]
                async with token_timeout(sent):
                    await self.interaction.edit_original_response(attachments=pictures)
                if pictures:
                    self._uplink.is_slow = now() - started > QUICK_UPLOAD_SECONDS
        except failures.FAILURES as error:
            log.warning("could not add a picture to message %d: %s", message_id, failures.brief(error))
            if following[message_id].picture != screen.picture:
                # An earlier page's picture may have landed on this one.
                with suppress(*failures.FAILURES):
                    async with token_timeout(Screen()):
                        await self.interaction.edit_original_response(attachments=[])
            return False
        finally:
            del following[message_id]
        return True

    async def _answer(self, request: Awaitable[_T]) -> _T | None:
        self._timer.cancel()
        self._uplink.end(self)
        try:
            answer = await request
        except discord.HTTPException as error:
            # An earlier attempt got through, though we never heard so.
            if fault_of(error) is not Fault.ALREADY_ANSWERED:
                raise
            answer = None
        self._answered.set()
        return answer

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self.acknowledge())

    async def _defer(self, coming: Screen) -> None:
        async with self._lock:
            if not self._answered.is_set():
                thinking = self.interaction.message is None or coming.file is not None
                await self._answer(self.interaction.response.defer(ephemeral=True, thinking=thinking))
                self._thinking = thinking

    async def _tried(self, request: Callable[[Screen], Awaitable[_T]], screen: Screen) -> _T | None:
        """There is no time to back off, so whatever might work is tried at once."""
        for attempt in range(1, ATTEMPTS + 1):
            try:
                return await request(screen)
            except failures.FAILURES as error:
                dropped = isinstance(error, failures.DROPPED) and not isinstance(error, TimeoutError)
                if failures.may_be_the_picture(error) and (screen.picture or screen.file):
                    screen = (
                        Screen(explain(RequestRefusal.NO_FILES))
                        if screen.file
                        else replace(screen, picture=None)
                    )
                elif fault_of(error) is Fault.MESSAGE_GONE:
                    # The tap crossed with its message's deletion, so an acknowledgement is all that is left.
                    with suppress(*failures.FAILURES):
                        await self._defer(Screen())
                    break
                elif attempt == ATTEMPTS or not dropped:
                    log.warning(
                        "could not answer interaction %d: %s", self.interaction.id, failures.brief(error)
                    )
                    break
        return None


@dataclass(frozen=True, slots=True)
class EditHandle:
    """A message that can be edited through an interaction's token, which Discord's global limit exempts."""

    reply: Reply
    message_id: int
    original: bool
    # False if the answer landed, and the picture that was to follow it has not.
    has_picture: bool = True

    async def edit(self, screen: Screen, showing: Screen | None = None) -> None:
        interaction = self.reply.interaction
        async with token_timeout(screen):
            if self.original:
                await interaction.edit_original_response(**to_edit(interaction.client, screen, showing))
            else:
                await interaction.followup.edit_message(
                    self.message_id, **to_edit(interaction.client, screen, showing)
                )

    async def delete(self) -> None:
        interaction = self.reply.interaction
        async with token_timeout(Screen()):
            if self.original:
                await interaction.delete_original_response()
            else:
                await interaction.followup.delete_message(self.message_id)


def _as_screen(screen: Screen | str) -> Screen:
    return Screen(screen) if isinstance(screen, str) else screen
