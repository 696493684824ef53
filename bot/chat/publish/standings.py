"""Keeping each club night's standings current, and opening its threads."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.chat import failures
from bot.chat.publish.publisher import Publisher
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender, nonce_for
from bot.model.night import Night
from bot.model.venue import Venue
from bot.play.club.night import Nights
from bot.play.game.room import Room
from bot.render.club.night import FINAL_BELOW, night_screen
from bot.render.screen import Screen
from bot.tasks import Tasks

log = logging.getLogger(__name__)


class Noticeboard:
    """Owns the `Nights` that it shows, since each needs the other."""

    def __init__(self, room: Room, sender: Sender, tasks: Tasks) -> None:
        self.nights = Nights(room, self._open_thread, lambda night_id: self.standings(night_id).touch())
        self._sender, self._tasks = sender, tasks
        self._standings: dict[int, _Standings] = {}

    def standings(self, night_id: int) -> Publisher:
        def settled() -> None:
            if night_id in self._standings and not self._standings[night_id].busy:
                del self._standings[night_id]

        if night_id not in self._standings:
            self._standings[night_id] = _Standings(night_id, self.nights, self._sender, self._tasks, settled)
        return self._standings[night_id]

    async def _open_thread(self, night: Night, table: int) -> Venue | None:
        """None sends the table to the night's own channel, which is better than holding the round up."""
        channel = self._sender.client.get_channel(night.venue.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        name = f"Club night, table {table}"
        try:
            await self._sender.limiter.turn(Priority.POST)
            thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        except (discord.HTTPException, *failures.DROPPED) as error:
            log.warning("night %d: no thread for table %d: %s", night.id, table, failures.brief(error))
            return None
        return Venue(f"{name}, in {night.venue.name}", thread.id, night.venue.guild_id)


class _Standings(Publisher):
    def __init__(
        self, night_id: int, nights: Nights, sender: Sender, tasks: Tasks, settled: Callable[[], None]
    ) -> None:
        super().__init__(f"night {night_id}: the standings", sender, tasks, settled)
        self._night_id, self._nights = night_id, nights

    async def refresh(self) -> None:
        night = await self.sender.store.nights.load_active(self._night_id)
        if night is None:
            return
        try:
            await self._show(night, night_screen(night))
        except discord.HTTPException as error:
            if not failures.is_refusal(error):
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
                async with self.sender.turn(channel_id, Priority.POST):
                    await self.sender.edit(
                        channel_id, night.message_id, FINAL_BELOW if final else screen, None
                    )
                edited = True
        if final or not edited:
            async with self.sender.turn(channel_id, Priority.POST):
                message_id = await self.sender.send(
                    channel_id, screen, nonce_for(channel_id, "night", night.id, night.message_id, final)
                )
            if not final:
                await self._nights.posted(night.id, message_id)
