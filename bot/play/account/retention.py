"""Forgetting the servers that have removed the bot."""

import asyncio
import logging

from bot.model.game import NoResult
from bot.model.pace import DAY
from bot.play.game.room import RETRY_SECONDS, Room
from bot.store.account.retention import RetentionStore

log = logging.getLogger(__name__)


class Retention:
    def __init__(self, room: Room, keep_days: float) -> None:
        self.keep_days = keep_days
        self._room = room
        self._servers = RetentionStore(room.store.database)
        self._erasing: asyncio.Task[None] | None = None
        # Until Discord has said which servers the bot is in, a stored departure may be out of date.
        self._present: set[int] | None = None
        room.jobs.append(self._see_to_departures)

    async def note_servers(self, present: set[int]) -> None:
        await self._servers.note_servers(present, self._room.now())
        self._present = present
        await self._room.alarm.ring()

    async def _see_to_departures(self) -> None:
        if self._present is None:
            return
        if (guild_id := await self._due()) and (self._erasing is None or self._erasing.done()):
            # On its own, since it may take minutes, and the clocks must not wait for it.
            self._erasing = self._room.tasks.spawn(self._erase(guild_id), "erasing a server")

    async def _due(self) -> int | None:
        """A server whose time is up. If the next is still to come, the alarm is set for it."""
        departure = await self._servers.first_departure()
        while departure and departure[0] in (self._present or ()):
            log.error("a row of servers is unreadable: it says that the bot has left a server that it is in")
            await self._servers.forget_departure(departure[0])
            departure = await self._servers.first_departure()
        if departure:
            guild_id, left_at = departure
            if (due := left_at + self.keep_days * DAY) <= self._room.now():
                return guild_id
            self._room.alarm.set_by(due)
        return None

    async def _erase(self, guild_id: int | None) -> None:
        room = self._room
        try:
            while guild_id:
                for table in await room.tables(await room.store.games.open_in_server(guild_id)):
                    await table.abandon(NoResult.SERVER_ERASED)
                await self._servers.erase_server(guild_id)
                guild_id = await self._due()
        except Exception:
            room.alarm.set_by(room.now() + RETRY_SECONDS)
            raise
