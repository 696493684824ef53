"""A player's right to their data, and to be forgotten."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.model.game import NoResult
from bot.model.leaderboard import Period
from bot.model.player import DELETED, Player
from bot.play.account.export import export_files
from bot.play.club.events import ClubEvents
from bot.play.game.lobby import Lobby
from bot.play.game.room import Room
from bot.store.account.erasure import ErasureStore
from bot.store.account.export import ExportStore

log = logging.getLogger(__name__)

LOG_RETRY_SECONDS = 5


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
        # It empties the log, tells the ledger, and sees to whatever has fallen due for want of them.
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
