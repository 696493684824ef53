"""Erasing what is stored about a player, in a way that no restore undoes, or about a server."""

import asyncio
import json
import secrets
from collections.abc import Collection, Iterable
from operator import itemgetter

from bot.model.event import ClubEvent
from bot.model.player import DELETED, Player
from bot.store.club.events import remove_player
from bot.store.club.rivalries import PAIR_TABLES, forget_meetings
from bot.store.club.stats import keep_totals
from bot.store.database import BaseStore, Database, Row, Transaction
from bot.store.ledger import Deletion, mark_of, write_ledger

_THEIRS = "(SELECT game_id FROM seats WHERE user_id = :user_id)"
# A rival's game in a duel has no seat of theirs, but was played in the same place.
_RIVALS = (
    "(SELECT iif(side, host_game, guest_game) FROM duellists JOIN duels ON duels.id = duel_id"
    " WHERE user_id = :user_id)"
)
_STATEMENTS = (
    # Today's mark stays, to stop a second try. It is a keyed hash, and not an id.
    "UPDATE attempts SET margin = NULL, accuracy = NULL, mark = iif(day = :today, mark, NULL)"
    f" WHERE game_id IN {_THEIRS}",
    "UPDATE games SET channel_id = 0, outside_guild_id = NULL"
    f" WHERE (id IN {_THEIRS} OR id IN {_RIVALS}) AND (+guild_id IS NULL OR reach = 'dm')",
    "DELETE FROM bookmarks WHERE (game_id, name)"
    " IN (SELECT game_id, 'seat ' || seat FROM seats WHERE user_id = :user_id)",
    f"DELETE FROM damaged WHERE source = 'bookmarks' AND (game_id IS NULL OR game_id IN {_THEIRS})",
    *(f"DELETE FROM {table} WHERE one_id = :user_id OR other_id = :user_id" for table in PAIR_TABLES),
    "UPDATE seats SET user_id = NULL, name = :deleted, mu = NULL, sigma = NULL WHERE user_id = :user_id",
)

# People are named inside these documents, and in every table that has a `user_id`.
_DOCUMENTS = {"nights": "night", "invitations": "invitation"}

# Few enough rows that no move waits long behind their deletion.
_BATCH = 25


class ErasureStore(BaseStore):
    async def erase(
        self, player: Player, events: Iterable[ClubEvent], left: Collection[int], today: str
    ) -> bool:
        """Their seats stay, with nobody in them, so that their opponents' records are whole.

        False, with nothing erased, if they are in an open game other than those that they have `left`.
        """
        assert player.user_id is not None
        layouts = [each for each in (await self._database.layouts()).values() if each.has("user_id")]
        names = {player.name}
        for layout in layouts:
            # A row whose id is damaged may be theirs. `>= ''` finds any id that is not a number.
            await self._database.sift(layout.table, "user_id = ? OR user_id >= ''", [player.user_id])
            if layout.has("name"):
                sql = f"SELECT DISTINCT name FROM {layout.table} WHERE user_id = ?"
                names |= {row[0] for row in await self._database.read(sql, [player.user_id])}
        await self._database.sift("bookmarks", "TRUE")
        for table in PAIR_TABLES:
            await self._database.sift(table, "one_id >= '' OR other_id >= ''")
        values = {"user_id": player.user_id, "deleted": DELETED.name, "today": today}
        async with self._database.transaction() as transaction:
            playing = "SELECT game_id FROM seats WHERE user_id = :user_id AND outcome = 'open'"
            if any(game_id not in left for (game_id,) in await transaction.run(playing, values)):
                return False
            for statement in _STATEMENTS:
                await transaction.run(statement, values)
            for layout in layouts:
                await transaction.run(f"DELETE FROM {layout.table} WHERE user_id = :user_id", values)
            for event in events:
                await remove_player(transaction, event, player.user_id)
            await note_deletion(transaction, player.user_id)
            await drop_damaged(transaction, [str(player.user_id), *_as_stored(names)])
        return True


async def drop_damaged(transaction: Transaction, traces: Iterable[str]) -> None:
    """A row that was set aside cannot be parsed, so it goes whole if any of these is in it."""
    await transaction.run_many(
        "DELETE FROM damaged WHERE instr(CAST(statement AS BLOB), ?1) OR instr(statement, hex(?1))",
        [[trace.encode()] for trace in traces],
    )


def _as_stored(names: Iterable[str]) -> list[str]:
    """Each as a column's value, and as a JSON string within one."""
    forms = []
    for name in names:
        quoted = name.replace("'", "''")
        forms += [f"'{quoted}'", json.dumps(quoted, ensure_ascii=False)]
    return forms


class DeletionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_ledger: set[bytes] = set()
        self._reporting = asyncio.Lock()

    async def report(self) -> None:
        """Give the ledger any new deletions, and a count that no earlier copy of the database has reached."""
        async with self._reporting:
            counts = await self._database.run(
                "UPDATE progress SET reports ="
                " (SELECT coalesce(max(reports), 0) + 1 FROM progress WHERE typeof(reports) = 'integer')"
                " RETURNING reports"
            )
            new = await self._unreported()
            await write_ledger(self._database.path, min((row[0] for row in counts), default=0), new)
            self._in_ledger.update(each.id for each in new)

    async def _unreported(self) -> list[Deletion]:
        ((count,),) = await self._database.run("SELECT count(*) FROM deletions")
        if count == len(self._in_ledger):
            return []
        deletions = await self._database.rows("deletions", "TRUE", (), _deletion)
        return [each for each in deletions if each.id not in self._in_ledger]

    async def undone(self) -> list[int]:
        """The players whom a restore has brought back."""
        due = await self._database.rows("deletions_due", "TRUE", (), _deletion)
        if not due:
            return []
        salts, marks = {each.salt for each in due}, {each.mark for each in due}
        everyone = await self._everyone()
        return [user_id for user_id in everyone if any(mark_of(user_id, salt) in marks for salt in salts)]

    async def mark_redone(self) -> None:
        await self._database.run("DELETE FROM deletions_due")

    async def _everyone(self) -> list[int]:
        layouts = await self._database.layouts()
        sources = [f"SELECT user_id FROM {table}" for table, each in layouts.items() if each.has("user_id")]
        sources += [f"SELECT {each} FROM {table}" for table in PAIR_TABLES for each in ("one_id", "other_id")]
        sources += [
            f"SELECT atom FROM {table}, json_tree(iif(json_valid({column}), {column}, 'null'))"
            " WHERE key = 'user_id'"
            for table, column in _DOCUMENTS.items()
        ]
        rows = await self._database.read(" UNION ".join(sources))
        return [user_id for (user_id,) in rows if isinstance(user_id, int)]


async def note_deletion(transaction: Transaction, user_id: int) -> None:
    # One salt serves all, so that a restore hashes each player's id once.
    earlier = await transaction.rows("deletions", "TRUE LIMIT 1", (), _deletion)
    salt = earlier[0].salt if earlier else secrets.token_bytes(16)
    await transaction.run("INSERT INTO deletions VALUES (?, ?, ?)", Deletion.of(user_id, salt))


def _deletion(row: Row) -> Deletion:
    return Deletion(row["id"], row["salt"], row["mark"])


class RetentionStore(BaseStore):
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
        return await self._database.row(
            "servers", "left_at IS NOT NULL ORDER BY left_at LIMIT 1", (), itemgetter("guild_id", "left_at")
        )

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
