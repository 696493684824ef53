"""What players who count their own have claimed."""

from bot.model.counting import CountingRecord, OwnCount
from bot.store.database import BaseStore, Row


class CountingStore(BaseStore):
    async def of_seat(self, game_id: int, seat: int) -> tuple[OwnCount, ...]:
        where = "game_id = ? AND seat = ? ORDER BY deal, crib"
        return tuple(await self._database.rows("own_counts", where, [game_id, seat], _own_count))

    async def add(self, game_id: int, count: OwnCount) -> bool:
        """False if that hand has been counted already."""
        async with self._database.transaction() as transaction:
            # A match's next hand may be waiting for this count, and must still be sent after a crash.
            await transaction.run(
                "UPDATE games SET published = 0 WHERE follows = ? AND ended_at IS NULL", [game_id]
            )
            return await transaction.changes(
                # From `seats`, so that a player who has been deleted is not brought back.
                "INSERT OR IGNORE INTO own_counts"
                " SELECT game_id, seat, user_id, :deal, :crib, :claimed, :worth"
                " FROM seats WHERE game_id = :game AND seat = :seat AND user_id IS NOT NULL",
                count._asdict() | {"game": game_id},
            )

    async def record(self, user_id: int) -> CountingRecord:
        ((right, claims),) = await self._database.read(
            "SELECT count(*) FILTER (WHERE claimed = worth), count(claimed) FROM own_counts"
            " WHERE user_id = ?",
            [user_id],
        )
        return CountingRecord(right, claims)


def _own_count(row: Row) -> OwnCount:
    return OwnCount(row["seat"], row["deal"], bool(row["crib"]), row["claimed"], row["worth"])
