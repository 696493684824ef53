"""Club nights. Each is one JSON document, so every step of it is stored whole or not at all."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.model.leaderboard import Board
from bot.model.night import Night
from bot.model.origin import EventGame
from bot.model.player import DELETED
from bot.store.club.books import enter
from bot.store.database import Database, Row, Transaction
from engine.night import BYE, FEWEST_ROUNDS

_NIGHT = TypeAdapter(Night)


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
                [night.venue.guild_id, night.venue.channel_id, _dump(night)],
            )
        return replace(night, id=night_id)

    async def save(self, night: Night, *, ending: bool = False) -> None:
        """When it is `ending`, its qualifying cards go into the season in the same commit."""
        guild_id = night.venue.guild_id or 0
        if ending:
            await self._database.sift("servers", "guild_id = ?", [guild_id], slow=False)
        async with self._database.transaction() as transaction:
            await transaction.run("UPDATE nights SET night = ? WHERE id = ?", [_dump(night), night.id])
            for at, entrant in enumerate(night.entrants if ending else ()):
                if entrant.player.user_id and (points := night.season_points(at)):
                    ((season,),) = await transaction.run(
                        "SELECT coalesce(max(season), 1) FROM servers WHERE guild_id = ?", [guild_id]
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

    async def naming(self, user_id: int) -> list[Night]:
        """Those that they hosted or entered. Any that is not JSON might be one, and so is set aside."""
        holds_id = (
            "iif(json_valid(CAST(night AS TEXT)),"
            " EXISTS (SELECT 1 FROM json_tree(CAST(night AS TEXT)) WHERE atom = ?), TRUE)"
        )
        return await self._database.rows("nights", holds_id, [user_id], _night, slow=True)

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
        return await self._database.rows("nights", condition, values, _night)


async def remove_player(transaction: Transaction, night: Night, user_id: int) -> None:
    """Their card stays, with nobody's name on it."""
    entrants = tuple(
        replace(each, player=DELETED, playing=False) if each.player.user_id == user_id else each
        for each in night.entrants
    )
    night = replace(night, entrants=entrants, host=DELETED if night.host.user_id == user_id else night.host)
    await transaction.run("UPDATE nights SET night = ? WHERE id = ?", [_dump(night), night.id])


def _dump(night: Night) -> str:
    return _NIGHT.dump_json(night).decode()


def _night(row: Row) -> Night:
    night = _NIGHT.validate_json(row["night"])
    people = (night.host, *(each.player for each in night.entrants))
    paired = {at for fixtures in night.rounds for each in fixtures for at in (each.one, each.other)}
    if not all(each.user_id or each == DELETED for each in people) or paired - {
        BYE,
        *range(len(night.entrants)),
    }:
        raise ValueError("a player is missing")
    return replace(night, id=row["id"])


def _key(origin: EventGame) -> str:
    return f"{origin.event}/{origin.round}/{origin.table}"
