"""A player's right to their data and to be forgotten, and forgetting servers that have removed the bot."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.model.game import NoResult
from bot.model.pace import DAY
from bot.model.player import DELETED, Player
from bot.model.stats import Period
from bot.play.club.events import ClubEvents
from bot.play.game.lobby import Lobby
from bot.play.game.room import RETRY_SECONDS, Room
from bot.store.account.erasure import ErasureStore, RetentionStore
from bot.store.account.export import ExportStore, PlayerData

log = logging.getLogger(__name__)

LOG_RETRY_SECONDS = 5

NAME = "cribbage-data"
UPLOAD_BYTES = 10 * 2**20


class Privacy:
    def __init__(self, room: Room, lobby: Lobby, events: ClubEvents) -> None:
        self._room, self._lobby, self._events = room, lobby, events
        self._exports = ExportStore(room.store.database)
        self._erasure = ErasureStore(room.store.database)
        # True at first, since the last run may have stopped just after a deletion.
        self._log_holds_erased = True
        room.jobs.append(self._empty_log)

    async def export(self, user_id: int) -> dict[str, bytes]:
        return await export_files(self._exports, user_id, self._room.now())

    async def erase(self, player: Player, shown: Callable[[list[int]], Awaitable[None]]) -> None:
        """`shown` waits a little for the results of the games that they resign to be sent."""
        user_id = player.user_id
        assert user_id is not None
        # Before resigning, which could end a round and deal them into the next.
        await self._events.leave_all(user_id)
        left = await self._leave_games(user_id)
        await shown(left)
        await self._forget(player, left)
        # The alarm's jobs empty the log, write the ledger, and carry on whatever waited for this player.
        await self._room.alarm.ring()

    async def erase_again(self) -> None:
        """Those whom a restore has brought back. Call it before anything is set up to send."""
        deletions = self._room.store.deletions
        for user_id in await deletions.undone():
            await self._events.leave_all(user_id)
            await self._forget(replace(DELETED, user_id=user_id), await self._leave_games(user_id))
            log.info("Deleted a player's data again, which the backup had brought back.")
        await deletions.mark_redone()

    async def _forget(self, player: Player, left: list[int]) -> None:
        user_id = player.user_id
        assert user_id is not None
        today = Period.TODAY.key(self._room.now())
        async with self._lobby.without(user_id), self._events.paused(user_id) as events:
            # A game may have been dealt to them in the meantime.
            while not await self._erasure.erase(player, events, left, today):
                left += await self._leave_games(user_id)
            self._room.store.players.invalidate(user_id)
            await self._room.forget_player(user_id)
        self._log_holds_erased = True

    async def _leave_games(self, user_id: int) -> list[int]:
        """Resign each open game, so that being forgotten takes no win from an opponent."""
        game_ids = await self._room.store.games.open_for(user_id)
        for table in await self._room.tables(game_ids):
            if not table.setup.policy.public:
                # Its result would be posted, under their name, after they had gone.
                await table.abandon(NoResult.PLAYER_DELETED)
            else:
                await table.concede(table.seat_of(user_id))
        return game_ids

    async def _empty_log(self) -> None:
        """The write-ahead log holds the pages as they were, and cannot be emptied while a backup reads."""
        if self._log_holds_erased:
            self._log_holds_erased = not await self._room.store.database.empty_log()
        if self._log_holds_erased:
            self._room.alarm.set_by(self._room.now() + LOG_RETRY_SECONDS)


async def export_files(exports: ExportStore, user_id: int, now: float) -> dict[str, bytes]:
    """By name: plain JSON if that fits, or else as few zips of it as will."""
    return await asyncio.to_thread(_files, await exports.gather(user_id, now))


def _files(data: PlayerData) -> dict[str, bytes]:
    if len(whole := _json(data)) <= UPLOAD_BYTES:
        return {f"{NAME}.json": whole}
    files, parts = {f"{NAME}.zip": _zipped(NAME, whole)}, 1
    while max(map(len, files.values())) > UPLOAD_BYTES:
        parts += 1
        names = [f"{NAME}-{part + 1}-of-{parts}" for part in range(parts)]
        files = {
            f"{name}.zip": _zipped(name, _json(_share(data, part, parts))) for part, name in enumerate(names)
        }
    return files


def _share(data: PlayerData, part: int, parts: int) -> PlayerData:
    """A run of each list, so that every part is JSON of the same shape."""
    return {
        key: rows[len(rows) * part // parts : len(rows) * (part + 1) // parts] for key, rows in data.items()
    }


def _json(data: PlayerData) -> bytes:
    """An entry a line. One call for all of it would hold the GIL, and so stall the event loop."""
    sections = (
        f'"{key}": [\n'.encode()
        + b",\n".join(json.dumps(row, ensure_ascii=False).encode() for row in rows)
        + b"\n]"
        for key, rows in data.items()
    )
    return b"{\n%b\n}\n" % b",\n".join(sections)


def _zipped(name: str, content: bytes) -> bytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return buffer.getvalue()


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
