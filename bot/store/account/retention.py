"""Which servers have removed the bot, and erasing what is stored about one."""

from operator import itemgetter

from bot.store.account.erasure import drop_damaged
from bot.store.club.rivalries import forget_meetings
from bot.store.club.stats import keep_totals
from bot.store.database import Database

# Few enough rows that no move waits long behind their deletion.
_BATCH = 25


class RetentionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note_servers(self, present: set[int], now: float) -> None:
        """Note when the bot left each server that it is no longer in, and forget it for any that it is in."""
        await self._database.sift("servers", "TRUE", slow=False)
        rows = await self._database.run("SELECT guild_id, left_at IS NOT NULL FROM servers")
        changed = [
            (None if left else now, guild_id) for guild_id, left in rows if (guild_id in present) == left
        ]
        if changed:
            async with self._database.transaction() as transaction:
                await transaction.run_many("UPDATE servers SET left_at = ? WHERE guild_id = ?", changed)

    async def first_departure(self) -> tuple[int, float] | None:
        gone = await self._database.rows(
            "servers", "left_at IS NOT NULL ORDER BY left_at LIMIT 1", (), itemgetter("guild_id", "left_at")
        )
        return next(iter(gone), None)

    async def forget_departure(self, guild_id: int) -> None:
        await self._database.run("UPDATE servers SET left_at = NULL WHERE guild_id = ?", [guild_id])

    async def erase_server(self, guild_id: int) -> None:
        """A few rows a commit. It stops if the server adds the bot again. Players keep their totals."""
        layouts = await self._database.layouts()
        others = [name for name, each in layouts.items() if each.has("guild_id")]
        # Games take most other rows with them. The server's own row is the note that this is unfinished.
        for table in ("games", *(name for name in others if name not in ("games", "servers"))):
            found = await self._database.read(
                f"SELECT {layouts[table].locator} FROM {table} WHERE guild_id = ?", [guild_id]
            )
            for start in range(0, len(found), _BATCH):
                batch = " OR ".join(row[0] for row in found[start : start + _BATCH])
                if not await self._delete(guild_id, table, batch):
                    return
        async with self._database.transaction() as transaction:
            if await transaction.changes("DELETE FROM servers WHERE guild_id = ? AND left_at", [guild_id]):
                await drop_damaged(transaction, [str(guild_id)])
        await self._database.shrink()

    async def _delete(self, guild_id: int, table: str, where: str) -> bool:
        async with self._database.transaction() as transaction:
            if not await transaction.run("SELECT 1 FROM servers WHERE guild_id = ? AND left_at", [guild_id]):
                return False
            if table == "games":
                games = f"SELECT id FROM games WHERE {where}"
                await keep_totals(transaction, games)
                await forget_meetings(transaction, games)
                await transaction.run(f"UPDATE games SET follows = NULL WHERE follows IN ({games})")
            # A solo game is its player's own, and only its place on the server's boards goes.
            erase = "UPDATE solos SET guild_id = NULL" if table == "solos" else f"DELETE FROM {table}"
            await transaction.run(f"{erase} WHERE {where}")
        return True
