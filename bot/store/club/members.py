"""The players on a server's boards: their latest names, and who has been taken off."""

from bot.model.player import Player
from bot.store.database import Database, Row, Transaction


class MemberStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, guild_id: int, user_id: int) -> Player | None:
        found = await self._database.rows(
            "members", "guild_id = ? AND user_id = ?", [guild_id, user_id], _player
        )
        return next(iter(found), None)

    async def taken_off(self, guild_id: int) -> list[Player]:
        where = "guild_id = ? AND taken_off ORDER BY name COLLATE NOCASE"
        return await self._database.rows("members", where, [guild_id], _player, slow=True)

    async def set_taken_off(self, guild_id: int, user_id: int, *, taken_off: bool) -> None:
        await self._database.run(
            "UPDATE members SET taken_off = ? WHERE guild_id = ? AND user_id = ?",
            [taken_off, guild_id, user_id],
        )

    async def rename(self, guild_id: int, player: Player, now: float) -> None:
        """It stores nothing about someone who is on no board."""
        known = await self.find(guild_id, player.user_id or 0)
        if known and known.name != player.name:
            await self._database.run(
                "UPDATE members SET name = ?, named_at = ? WHERE guild_id = ? AND user_id = ?",
                [player.name, now, guild_id, player.user_id],
            )


async def note_member(transaction: Transaction, guild_id: int, player: Player, named_at: float) -> None:
    """A slow game may end with a name that is older than the one stored, which then stays."""
    await transaction.run(
        "INSERT INTO members (guild_id, user_id, name, named_at) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (guild_id, user_id) DO UPDATE SET name = ?3, named_at = ?4 WHERE ?4 >= named_at",
        [guild_id, player.user_id, player.name, named_at],
    )


def _player(row: Row) -> Player:
    return Player(row["name"], row["user_id"])
