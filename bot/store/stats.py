"""Players' records, added up from their stored games."""

from bot.records import Tally
from bot.store.database import Database


class Stats:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tallies(self, user_id: int) -> list[Tally]:
        """Across all servers."""
        rows = await self._database.read(
            "SELECT kind, against_computer, sum(won), sum(NOT won),"
            " sum(skunks * won), sum(skunks * (NOT won)),"
            " sum(double_skunks * won), sum(double_skunks * (NOT won))"
            " FROM (SELECT *, outcome = 'won' AS won FROM seats"
            "  WHERE user_id = ? AND outcome IN ('won', 'lost'))"
            " GROUP BY kind, against_computer ORDER BY kind, against_computer",
            [user_id],
        )
        return [Tally(kind, bool(computer), *totals) for kind, computer, *totals in rows]
