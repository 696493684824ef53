"""Club nights. Each is one JSON document, so every step of it is stored whole or not at all."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.model.leaderboard import Board
from bot.model.night import Night
from bot.model.origin import EventGame
from bot.store.club.books import enter
from bot.store.database import Database, Transaction
from engine.night import FEWEST_ROUNDS

NIGHT = TypeAdapter(Night)


class NightStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, night: Night) -> Night:
        async with self._database.transaction() as transaction:
            await transaction.run(
                "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", [night.venue.guild_id]
            )
            night_id = await transaction.insert(
                "INSERT INTO nights (guild_id, channel_id, night) VALUES (?, ?, ?)",
                [night.venue.guild_id, night.venue.channel_id, NIGHT.dump_json(night).decode()],
            )
        return replace(night, id=night_id)

    async def save(self, night: Night, *, ending: bool = False) -> None:
        """When it is `ending`, its qualifying cards go into the season in the same commit."""
        guild_id = night.venue.guild_id or 0
        async with self._database.transaction() as transaction:
            await transaction.run(
                "UPDATE nights SET night = ? WHERE id = ?", [NIGHT.dump_json(night).decode(), night.id]
            )
            for at, entrant in enumerate(night.entrants if ending else ()):
                if entrant.player.user_id and (points := night.season_points(at)):
                    ((season,),) = await transaction.run(
                        "SELECT season FROM servers WHERE guild_id = ?", [guild_id]
                    )
                    await enter(
                        transaction, guild_id, entrant.player, [str(season)], [(Board.SEASON, points, "")]
                    )

    async def put_away(self, night_id: int) -> None:
        await self._database.run("UPDATE nights SET active = 0 WHERE id = ?", [night_id])

    async def load(self, night_id: int) -> Night | None:
        return next(iter(await self._where("id = ?", night_id)), None)

    async def load_active(self, night_id: int) -> Night | None:
        """None once its final cards have been posted."""
        return next(iter(await self._where("id = ? AND active", night_id)), None)

    async def active(self) -> list[Night]:
        return await self._where("active")

    async def latest_host(self, guild_id: int) -> int | None:
        """Of a night that was really played, since anyone can open one."""
        recent = await self._where("guild_id = ? ORDER BY id DESC LIMIT 20", guild_id)
        return next((night.host.user_id for night in recent if night.rounds_played >= FEWEST_ROUNDS), None)

    async def note_game(self, origin: EventGame, transaction: Transaction, game_id: int) -> None:
        await transaction.run("UPDATE games SET night_table = ? WHERE id = ?", [_key(origin), game_id])

    async def game_at(self, origin: EventGame) -> int | None:
        rows = await self._database.run("SELECT id FROM games WHERE night_table = ?", [_key(origin)])
        return rows[0][0] if rows else None

    async def _where(self, condition: str, *values: int) -> list[Night]:
        rows = await self._database.run(f"SELECT id, night FROM nights WHERE {condition}", values)
        return [replace(NIGHT.validate_json(text), id=found) for found, text in rows]


def _key(origin: EventGame) -> str:
    return f"{origin.event}/{origin.round}/{origin.table}"
