"""A player's right to their data and to be forgotten, and forgetting servers that have removed the bot."""

import json

from bot.model.game import NoResult
from bot.model.leaderboard import Period
from bot.model.pace import DAY
from bot.play.game.room import Room
from bot.play.game.table import Table
from engine.notation import write_game

# More would not fit in one attachment. Every game's result is in the export regardless.
MOST_GAMES_WRITTEN = 2000


class Privacy:
    def __init__(self, room: Room, keep_days: float) -> None:
        self.keep_days = keep_days
        self._room = room
        self._privacy = room.store.privacy
        room.jobs.append(self._forget_servers)

    async def export(self, user_id: int) -> str:
        found = await self._privacy.export(user_id, self._room.now())
        # `results` has only games that are over and open, so no daily and no hand in play is among them.
        for result in found["results"][-MOST_GAMES_WRITTEN:]:
            for table in await self._room.tables([int(str(result["game_id"]))]):
                result["crib"] = write_game(table.record.game)
        return json.dumps(found, ensure_ascii=False, indent=1)

    async def leave_games(self, user_id: int) -> list[Table]:
        """Resign each open game, so that being forgotten takes no win from an opponent."""
        tables = await self._room.open_tables(user_id)
        for table in tables:
            if not table.setup.policy.public:
                # Its result would be posted, under their name, after they had gone.
                await table.abandon(NoResult.PLAYER_DELETED)
            else:
                await table.concede(table.seat_of(user_id))
        return tables

    async def erase(self, user_id: int) -> None:
        await self._privacy.erase_player(user_id, Period.TODAY.key(self._room.now()))
        self._room.forget_player(user_id)

    async def note_servers(self, present: set[int]) -> None:
        await self._privacy.note_servers(present, self._room.now())
        await self._room.alarm.ring()

    async def _forget_servers(self) -> None:
        while departure := await self._privacy.first_departure():
            guild_id, left_at = departure
            if (due := left_at + self.keep_days * DAY) > self._room.now():
                self._room.alarm.set_by(due)
                return
            for table in await self._room.tables(await self._room.store.games.open_in_server(guild_id)):
                await table.abandon(NoResult.SERVER_ERASED)
            await self._privacy.erase_server(guild_id)
