"""Erasing what is stored about a player."""

import json
from collections.abc import Collection, Iterable

from bot.model.event import ClubEvent
from bot.model.player import DELETED, Player
from bot.store.account.deletions import note_deletion
from bot.store.club.events import remove_player
from bot.store.database import Database, Transaction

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
    "DELETE FROM meetings WHERE one_id = :user_id OR other_id = :user_id",
    "UPDATE seats SET user_id = NULL, name = :deleted, mu = NULL, sigma = NULL WHERE user_id = :user_id",
)


class ErasureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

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
            # A row that has lost its id may be theirs. Whatever is not a number sorts after the empty text.
            await self._database.sift(layout.table, "user_id = ? OR user_id >= ''", [player.user_id])
            if layout.has("name"):
                sql = f"SELECT DISTINCT name FROM {layout.table} WHERE user_id = ?"
                names |= {row[0] for row in await self._database.read(sql, [player.user_id])}
        await self._database.sift("bookmarks", "TRUE")
        await self._database.sift("meetings", "one_id >= '' OR other_id >= ''")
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
