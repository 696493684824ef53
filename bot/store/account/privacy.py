"""Handing over, and erasing, what is stored about a player or a server."""

from dataclasses import replace

from bot.model.player import DELETED
from bot.store.club.nights import NIGHT
from bot.store.database import Database

# Few enough games that no move waits long behind their deletion.
_BATCH = 200


class PrivacyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def export(self, user_id: int, now: float) -> dict[str, list[dict[str, object]]]:
        """Nothing here names another player, or shows a card that is still hidden."""
        hidden = {"results": "AND opens_at <= :now", "solos": "AND score IS NOT NULL"}
        found = {}
        for table in await self._tables_with("user_id"):
            rows = await self._database.read(
                f"SELECT * FROM {table} WHERE user_id = :user_id {hidden.get(table, '')}",
                {"user_id": user_id, "now": now},
            )
            found[table] = [
                {
                    name: list(value) if isinstance(value, bytes) else value
                    for name, value in dict(row).items()
                }
                for row in rows
            ]
        nights = await self._database.read(
            "SELECT id, night FROM nights WHERE instr(night, ?)", [str(user_id)]
        )
        found["nights"] = [
            {"night": night_id, "name": entrant.player.name, "card": str(entrant.card)}
            for night_id, text in nights
            for entrant in NIGHT.validate_json(text).entrants
            if entrant.player.user_id == user_id
        ]
        return found

    async def erase_player(self, user_id: int, today: str) -> None:
        """Their seats stay, with nobody in them, so that their opponents' records are whole."""
        theirs = "(SELECT game_id FROM seats WHERE user_id = :user_id)"
        statements = [
            # Today's mark stays, to stop a second try. It is a keyed hash, and not an id.
            f"UPDATE attempts SET mark = NULL WHERE day < :today AND game_id IN {theirs}",
            f"UPDATE games SET channel_id = 0 WHERE guild_id IS NULL AND id IN {theirs}",
            "DELETE FROM bookmarks WHERE (game_id, name)"
            " IN (SELECT game_id, 'seat ' || seat FROM seats WHERE user_id = :user_id)",
            "UPDATE seats SET user_id = NULL, name = :name WHERE user_id = :user_id",
            "DELETE FROM invitations WHERE instr(invitation, '\"user_id\":' || :user_id || ',')",
            *(
                f"DELETE FROM {table} WHERE user_id = :user_id"
                for table in await self._tables_with("user_id")
            ),
        ]
        async with self._database.transaction() as transaction:
            for statement in statements:
                await transaction.run(statement, {"user_id": user_id, "name": DELETED.name, "today": today})
            for night_id, text in await transaction.run(
                "SELECT id, night FROM nights WHERE instr(night, ?)", [str(user_id)]
            ):
                night = NIGHT.validate_json(text)
                entrants = tuple(
                    replace(each, player=DELETED, playing=False) if each.player.user_id == user_id else each
                    for each in night.entrants
                )
                night = replace(
                    night, entrants=entrants, host=DELETED if night.host.user_id == user_id else night.host
                )
                await transaction.run(
                    "UPDATE nights SET night = ? WHERE id = ?", [NIGHT.dump_json(night).decode(), night_id]
                )
        # The log still holds the pages as they were.
        await self._database.run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def note_servers(self, present: set[int], now: float) -> None:
        """Note when the bot left each server that it is no longer in, and forget it for any that it is in."""
        rows = await self._database.run("SELECT guild_id, left_at IS NOT NULL FROM servers")
        changed = [
            (None if left else now, guild_id) for guild_id, left in rows if (guild_id in present) == left
        ]
        if changed:
            async with self._database.transaction() as transaction:
                await transaction.run_many("UPDATE servers SET left_at = ? WHERE guild_id = ?", changed)

    async def first_departure(self) -> tuple[int, float] | None:
        rows = await self._database.run(
            "SELECT guild_id, left_at FROM servers WHERE left_at IS NOT NULL ORDER BY left_at LIMIT 1"
        )
        return (rows[0][0], rows[0][1]) if rows else None

    async def erase_server(self, guild_id: int) -> None:
        # Newest first, since a rematch refers to the game before it.
        batch = (
            "DELETE FROM games WHERE id"
            f" IN (SELECT id FROM games WHERE guild_id = ? ORDER BY id DESC LIMIT {_BATCH})"
        )
        deleting = True
        while deleting:
            async with self._database.transaction() as transaction:
                deleting = await transaction.changes(batch, [guild_id])
        tables = await self._tables_with("guild_id")
        async with self._database.transaction() as transaction:
            for table in tables:
                await transaction.run(f"DELETE FROM {table} WHERE guild_id = ?", [guild_id])

    async def _tables_with(self, column: str) -> list[str]:
        """Found from the schema, so that no new table is forgotten."""
        rows = await self._database.read(
            "SELECT each.name FROM sqlite_master AS each, pragma_table_info(each.name) AS columns"
            " WHERE each.type = 'table' AND columns.name = ?",
            [column],
        )
        return [row[0] for row in rows]
