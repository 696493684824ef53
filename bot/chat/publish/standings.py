"""Keeping each club night's standings current, and opening its threads."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.model.night import Night
from bot.model.venue import Venue
from bot.render.club.night import FINAL_BELOW, night_screen
from bot.render.screen import Screen

log = logging.getLogger(__name__)


OnPosted = Callable[[int, int], Awaitable[None]]


class StandingsPublishers:
    def __init__(self, sender: Sender, on_posted: OnPosted) -> None:
        """`on_posted` is given a night and its new message, to remember."""
        self._sender, self._on_posted = sender, on_posted
        self._nights: dict[int, Publisher] = {}

    def of(self, night_id: int) -> Publisher:
        def settled() -> None:
            if night_id in self._nights and not self._nights[night_id].busy:
                del self._nights[night_id]

        if night_id not in self._nights:
            self._nights[night_id] = StandingsPublisher(night_id, self._on_posted, self._sender, settled)
        return self._nights[night_id]


async def open_thread(sender: Sender, night: Night, table: int) -> Venue | None:
    """None sends the table to the night's own channel, which is better than holding the round up."""
    channel = sender.client.get_channel(night.venue.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return None
    name = f"Club night, table {table}"
    try:
        await sender.limiter.acquire(Priority.POST)
        thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
    except failures.FAILURES as error:
        log.warning("night %d: no thread for table %d: %s", night.id, table, failures.brief(error))
        return None
    return Venue(f"{name}, in {night.venue.name}", thread.id, night.venue.guild_id)


class StandingsPublisher(Publisher):
    def __init__(
        self, night_id: int, on_posted: OnPosted, sender: Sender, settled: Callable[[], None]
    ) -> None:
        super().__init__(f"night {night_id}: the standings", sender, settled)
        self._night_id, self._on_posted = night_id, on_posted

    async def refresh(self) -> None:
        night = await self.sender.store.nights.load_active(self._night_id)
        if night is None:
            return
        try:
            await self._show(night, night_screen(night))
        except discord.HTTPException as error:
            if not failures.is_shut_out(error):
                raise
            log.warning("night %d: cannot show the standings: %s", night.id, error)
        if night.over:
            await self.sender.store.nights.put_away(night.id)

    async def _show(self, night: Night, screen: Screen) -> None:
        channel_id = night.venue.channel_id
        # Final cards are posted afresh, since the standings may have scrolled away by then.
        final = night.over and bool(night.rounds)
        edited = False
        if night.message_id:
            with suppress(discord.NotFound):
                async with self.sender.queued(channel_id, Priority.POST):
                    await self.sender.edit(
                        channel_id, night.message_id, FINAL_BELOW if final else screen, None
                    )
                edited = True
        if final or not edited:
            async with self.sender.queued(channel_id, Priority.POST):
                message_id = await self.sender.send(
                    channel_id, screen, nonce_for(channel_id, "night", night.id, night.message_id, final)
                )
            if not final:
                await self._on_posted(night.id, message_id)
