"""Telling a person something: by DM, or else by a mention, as their settings say."""

from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

import discord

from bot.chat import failures
from bot.chat.failures import Fault, fault_of
from bot.chat.publish.live import Draw, LiveMessage, Messages, briefly
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import nonce_for
from bot.delivery.seat import Route
from bot.model.player import HandPlace
from bot.model.venue import MessageCopy, Venue
from bot.render.screen import Screen, in_words

# What Discord says of a stored DM channel that is another bot's, as it is after a change of token.
_STALE_CHANNEL = (Fault.CHANNEL_GONE, Fault.NO_ACCESS, Fault.NO_PERMISSION)


class Importance(Enum):
    # It comes with something else that has notified them.
    SILENT = auto()
    # Not sent at all to someone who has turned alerts off.
    OPTIONAL = auto()
    # Sent silently to someone who has turned alerts off.
    USUAL = auto()
    # They stand to lose by missing it, or somebody is waiting for their answer.
    PRESSING = auto()


@dataclass(frozen=True, slots=True)
class Notice:
    # Names what it is about. One with the same name that is sent again after a crash is dropped by Discord.
    name: object
    screen: Screen
    # Where to mention those who take no DMs, or who play in the channel.
    venue: Venue | None = None
    # What that mention says, if it is not the same. It is put after the names, unless it pings them itself.
    in_channel: Screen | None = None
    importance: Importance = Importance.USUAL
    # It goes where this game's hands last went, whatever the player's settings say.
    after_game: int | None = None


class Notifier:
    def __init__(self, messages: Messages) -> None:
        self._messages, self._sender, self._store = messages, messages.sender, messages.sender.store

    async def notify(self, user_ids: Iterable[int], notice: Notice) -> AsyncIterator[MessageCopy]:
        """Yields the message that reaches each, as it does. Whoever is left out could not be reached.

        A failure that may pass is raised, for a publisher to try again.
        """
        channel_id = notice.venue.channel_id if notice.venue and notice.venue.takes_posts else None
        to_mention = []
        for user_id in user_ids:
            alerts = (await self._store.players.preferences(user_id)).alerts
            if notice.importance is Importance.OPTIONAL and not alerts:
                continue
            by_dm = channel_id is None or await self.plays_by_dm(user_id, notice.after_game)
            if by_dm and (copy := await self._by_dm(user_id, notice, alerts=alerts, channel_id=channel_id)):
                yield copy
            else:
                to_mention.append(user_id)
        if channel_id and to_mention and (message := await self._by_mention(to_mention, notice, channel_id)):
            for user_id in to_mention:
                yield MessageCopy(user_id, channel_id, message.id)

    async def notify_now(self, user_id: int, notice: Notice) -> MessageCopy | None:
        """For whoever is waiting to hear if it got there. It gives up after a few seconds, with None."""

        async def attempt() -> MessageCopy | None:
            return await anext(self.notify([user_id], notice), None)

        return await briefly(attempt, f"the notice {notice.name}")

    async def plays_by_dm(self, user_id: int, after_game: int | None = None) -> bool:
        if after_game and (route := await self._store.games.last_route(after_game, user_id)):
            return route in (Route.DM, Route.DM_ONLY)
        return (await self._store.players.preferences(user_id)).hand_place is HandPlace.DM

    async def send_dm(self, user_id: int, draw: Draw, nonce: str, *, silent: bool) -> LiveMessage:
        """The one way that a DM is sent. It raises if they take none."""
        try:
            return await self._post_dm(user_id, draw, nonce, silent=silent)
        except discord.HTTPException as error:
            if fault_of(error) not in _STALE_CHANNEL:
                raise
        await self._store.players.save_dm_channel(user_id, None)
        return await self._post_dm(user_id, draw, nonce, silent=silent)

    async def mention(self, channel_id: int, screen: Screen, nonce: str) -> LiveMessage:
        """The one way that a mention is sent. It raises if the channel is closed to the bot."""
        message = await self._messages.channel(channel_id).post(lambda: screen, nonce, Priority.HAND)
        assert message is not None
        return message

    async def show_copy(
        self, copy: MessageCopy, draw: Callable[[], Screen | None], *, in_dm: bool = True
    ) -> None:
        """Keep a message that `notify` sent current."""
        words_only = in_dm and (await self._store.players.preferences(copy.user_id)).words_only

        def for_reader() -> Screen | None:
            screen = draw()
            return in_words(screen) if screen and words_only else screen

        with failures.unless_shut_out(f"message {copy.message_id}"):
            await self._messages.get(copy.message_id, copy.channel_id).show(for_reader)

    async def _post_dm(self, user_id: int, draw: Draw, nonce: str, *, silent: bool) -> LiveMessage:
        place = self._messages.channel(await self._sender.dm_channel(user_id))
        message = await place.post(draw, nonce, Priority.HAND, silent=silent)
        assert message is not None
        return message

    async def _by_dm(
        self, user_id: int, notice: Notice, *, alerts: bool, channel_id: int | None
    ) -> MessageCopy | None:
        words_only = (await self._store.players.preferences(user_id)).words_only
        screen, nonce = (
            in_words(notice.screen) if words_only else notice.screen,
            nonce_for(notice.name, user_id),
        )
        silent = notice.importance is Importance.SILENT or (
            notice.importance is Importance.USUAL and not alerts
        )
        try:
            message = await self.send_dm(user_id, lambda: screen, nonce, silent=silent)
        except failures.FAILURES as error:
            # A mention can go now, where a DM that Discord has put off would have to wait.
            put_off = channel_id is not None and fault_of(error) is Fault.RATE_LIMITED
            if not (put_off or failures.is_shut_out(error)):
                raise
            return None
        assert message.channel_id is not None
        return MessageCopy(user_id, message.channel_id, message.id)

    async def _by_mention(self, user_ids: list[int], notice: Notice, channel_id: int) -> LiveMessage | None:
        screen = notice.in_channel or notice.screen
        names = "".join(f"<@{user_id}> " for user_id in user_ids if f"<@{user_id}>" not in screen.text)
        screen = replace(screen, text=names + screen.text, pings=tuple(user_ids))
        with failures.unless_shut_out("a mention"):
            return await self.mention(channel_id, screen, nonce_for(notice.name, channel_id, user_ids))
        return None
