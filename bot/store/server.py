"""Each server's settings."""

from collections.abc import Callable

from pydantic import TypeAdapter

from bot.model.server import ServerSettings
from bot.store.database import BaseStore, Row, Transaction

_SETTINGS = TypeAdapter(ServerSettings)


class ServerStore(BaseStore):
    async def settings(self, guild_id: int) -> ServerSettings:
        found = await self._database.row("server_settings", "guild_id = ?", [guild_id], _settings)
        return found or ServerSettings()

    async def change(
        self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        """In one transaction, so that two moderators' changes both hold."""
        async with self._database.transaction() as transaction:
            settings = change(await _ensure(transaction, guild_id))
            await transaction.run(
                "UPDATE server_settings SET settings = ? WHERE guild_id = ?",
                [_SETTINGS.dump_json(settings).decode(), guild_id],
            )
        return settings

    async def first_greeting(self, guild_id: int) -> bool:
        """True only once, for as long as the server's data is kept."""
        async with self._database.transaction() as transaction:
            await _ensure(transaction, guild_id)
            return await transaction.changes(
                "UPDATE server_settings SET greeted = 1 WHERE guild_id = ? AND NOT greeted", [guild_id]
            )


async def _ensure(transaction: Transaction, guild_id: int) -> ServerSettings:
    found = await transaction.rows("server_settings", "guild_id = ?", [guild_id], _settings)
    await note_server(transaction, guild_id)
    await transaction.run("INSERT OR IGNORE INTO server_settings (guild_id) VALUES (?)", [guild_id])
    return next(iter(found), ServerSettings())


async def note_server(transaction: Transaction, guild_id: int | None) -> None:
    """Only a server with this row has its data erased once it has removed the bot."""
    if guild_id:
        await transaction.run("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [guild_id])


def _settings(row: Row) -> ServerSettings:
    return _SETTINGS.validate_json(row["settings"])
