"""Each day's secret, and how the attempts at it stand."""

import hmac
from typing import NamedTuple

from bot.model.counts import Unrated
from bot.model.daily import Finisher, Rank
from bot.model.origin import DailyGame
from bot.model.player import Player
from bot.store.database import BaseStore, Row, Transaction
from bot.store.game.games import read_game


class Day(NamedTuple):
    secret: bytes
    # Whether a restore has brought it back, so that some may have played it already.
    reopened: bool


def _mark_of(secret: bytes, user_id: int) -> bytes:
    return hmac.digest(secret, f"player {user_id}".encode(), "sha256")[:16]


class DailyStore(BaseStore):
    async def day(self, day: str, if_new: bytes) -> Day:
        await self._database.sift("days", "day = ?", [day], slow=False)
        async with self._database.transaction() as transaction:
            if await transaction.changes(
                "INSERT OR IGNORE INTO days (day, secret) VALUES (?, ?)", [day, if_new]
            ):
                # Earlier days' marks have done their job, and could only identify someone who has gone.
                await transaction.run(
                    "UPDATE attempts SET mark = NULL WHERE day < ? AND mark IS NOT NULL", [day]
                )
            ((secret, reopened),) = await transaction.run(
                "SELECT secret, reopened FROM days WHERE day = ?", [day]
            )
        return Day(secret, bool(reopened))

    async def attempt(self, day: str, secret: bytes, user_id: int) -> int | None:
        """By their seat, or if they have since deleted their data, by their mark."""
        rows = await self._database.run(
            "SELECT id FROM games"
            " WHERE id = (SELECT max(game_id) FROM seats WHERE user_id = ?1 AND kind = ?2)"
            " AND iif(json_valid(terms), json_extract(terms, '$.origin.day'), NULL) = ?3"
            " UNION ALL SELECT game_id FROM attempts WHERE day = ?3 AND mark = ?4",
            [user_id, DailyGame.tag, day, _mark_of(secret, user_id)],
        )
        return rows[0][0] if rows else None

    async def note_attempt(
        self, day: str, secret: bytes, user_id: int, transaction: Transaction, game_id: int
    ) -> None:
        await transaction.run(
            "INSERT INTO attempts (game_id, day, guild_id, mark) SELECT id, ?, guild_id, ? FROM games"
            " WHERE id = ?",
            [day, _mark_of(secret, user_id), game_id],
        )
        await transaction.run("UPDATE reminders SET ignored = 0 WHERE user_id = ?", [user_id])

    async def latest_game(self, user_id: int) -> int | None:
        sql = "SELECT max(game_id) FROM seats WHERE user_id = ? AND kind = ?"
        return (await self._database.ids(sql, user_id, DailyGame.tag))[0]

    async def rank(self, game_id: int, margin: int, accuracy: float | None) -> None:
        async with self._database.transaction() as transaction:
            await transaction.sift("attempts", "game_id = ?", [game_id])
            await _rank(transaction, game_id, margin, accuracy)

    async def place(self, game_id: int, *, in_server: bool) -> Rank | None:
        """By margin and then accuracy, among the day's finished games so far.

        A server's field is its board's, so it leaves out whoever has been taken off that.
        """
        await self._database.sift("attempts", "day = (SELECT day FROM attempts WHERE game_id = ?)", [game_id])
        ((ahead, field, included),) = await self._database.read(
            "SELECT sum((other.margin, coalesce(other.accuracy, -1))"
            " > (mine.margin, coalesce(mine.accuracy, -1))),"
            " count(*), max(other.game_id = mine.game_id)"
            " FROM attempts AS mine JOIN attempts AS other"
            " ON other.day = mine.day AND other.margin IS NOT NULL"
            " WHERE mine.game_id = ? AND mine.margin IS NOT NULL"
            " AND (NOT ? OR other.guild_id = mine.guild_id AND NOT EXISTS (SELECT 1 FROM seats"
            " CROSS JOIN members USING (user_id)"
            " WHERE game_id = other.game_id AND members.guild_id = mine.guild_id AND taken_off))",
            [game_id, in_server],
        )
        return Rank(ahead + 1, field) if included else None

    async def server_of(self, day: str, user_id: int) -> int | None:
        """Where they began that day's game, if it was in a server."""
        found = await self._database.read(
            "SELECT guild_id FROM attempts CROSS JOIN seats USING (game_id)"
            " WHERE day = ? AND user_id = ? AND typeof(guild_id) = 'integer'",
            [day, user_id],
        )
        return found[0][0] if found else None

    async def finishers(self, day: str, guild_id: int | None, user_id: int) -> list[tuple[Finisher, bool]]:
        """The day's ranked games, best first, and whether each is on this server's board.

        Only those, and the user's own, have a player.
        """
        await self._database.sift("attempts", "day = ?", [day])
        await self._database.sift("seats", "game_id IN (SELECT game_id FROM attempts WHERE day = ?)", [day])
        rows = await self._database.read(
            "SELECT game_id, rank() OVER (ORDER BY margin DESC, accuracy DESC) AS place, margin, accuracy,"
            " seats.user_id, iif(typeof(members.name) = 'text', members.name, seats.name) AS name,"
            " attempts.guild_id = :guild_id AND NOT coalesce(taken_off, FALSE) AS here"
            " FROM attempts JOIN seats USING (game_id)"
            " LEFT JOIN members ON members.guild_id = :guild_id AND members.user_id = seats.user_id"
            " WHERE day = :day AND margin IS NOT NULL AND seats.user_id IS NOT NULL ORDER BY place, game_id",
            {"day": day, "guild_id": guild_id},
        )

        def finisher(row: Row) -> Finisher:
            named = row["here"] or row["user_id"] == user_id
            player = Player(row["name"], row["user_id"]) if named else None
            return Finisher(row["game_id"], row["place"], player, row["margin"], row["accuracy"])

        return [(finisher(row), bool(row["here"])) for row in rows]

    async def days_played(self, user_id: int) -> set[str]:
        """Those on which their game was ranked, unless they gave it up before half-way."""
        await self._database.sift(
            "attempts", "game_id IN (SELECT game_id FROM seats WHERE user_id = ?)", [user_id]
        )
        rows = await self._database.read(
            "SELECT day FROM seats JOIN attempts USING (game_id) JOIN games ON games.id = game_id"
            " WHERE user_id = ? AND margin IS NOT NULL"
            " AND iif(json_valid(terms), json_extract(terms, '$.origin.placing.played'), NULL) IS NOT FALSE",
            [user_id],
        )
        return {row[0] for row in rows}


async def _rank(transaction: Transaction, game_id: int, margin: int, accuracy: float | None) -> None:
    """It stays unranked if its cards may have been known, or its player has been deleted."""
    await transaction.run(
        "UPDATE attempts SET margin = ?1, accuracy = ?2 WHERE game_id = ?3"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE id = ?3 AND unrated IN (?4, ?5))"
        " AND EXISTS (SELECT 1 FROM seats WHERE game_id = ?3 AND user_id)",
        [margin, accuracy, game_id, Unrated.LATE, Unrated.REOPENED],
    )


async def mend_attempts(transaction: Transaction) -> None:
    missing = await transaction.run(
        "SELECT DISTINCT game_id FROM seats WHERE kind = ? AND game_id NOT IN (SELECT game_id FROM attempts)",
        [DailyGame.tag],
    )
    ((today,),) = await transaction.run("SELECT max(day) FROM days")
    for (game_id,) in missing:
        record = await read_game(transaction, game_id)
        if record is None or not isinstance(origin := record.setup.terms.origin, DailyGame):
            continue
        day, secret, user_id = origin.day.isoformat(), record.game.secret, record.setup.players[0].user_id
        mark = _mark_of(secret, user_id) if secret and user_id and day == today else None
        await transaction.run(
            "REPLACE INTO attempts (game_id, day, guild_id, mark) VALUES (?, ?, ?, ?)",
            [game_id, day, record.setup.venue.guild_id, mark],
        )
        if origin.placing:
            await _rank(transaction, game_id, origin.placing.margin, origin.placing.accuracy)
