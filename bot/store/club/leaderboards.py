"""Leaderboards. Every query is bound to one server."""

from bot.model.leaderboard import Absence, Board, BoardEntry, BoardPage, Period
from bot.model.stats import PROVISIONAL
from bot.store.club.ratings import shown_rating
from bot.store.database import Database

PAGE = 10

# Each gives a user id, a name, a value, a number of games, a detail, and two things to rank by.
_TOTALS = (
    "SELECT user_id, name, value, games, detail, value AS first, 0 AS second FROM boards"
    " WHERE guild_id = :guild_id AND board = :board AND period = :period"
)
# Of those who have played in the period. Provisional ratings come after the rest.
_RATINGS = (
    "SELECT user_id, ratings.name, mu AS value, ratings.games, '' AS detail,"
    f" ratings.games >= {PROVISIONAL} AS first, mu AS second"
    " FROM boards JOIN ratings USING (guild_id, user_id)"
    " WHERE guild_id = :guild_id AND board = 'wins' AND period = :period"
)
_TODAY = (
    "SELECT user_id, name, margin AS value, 1 AS games, printf('%.0f', accuracy) AS detail,"
    " margin AS first, accuracy AS second FROM attempts JOIN seats USING (game_id)"
    " WHERE day = :period AND guild_id = :guild_id AND margin IS NOT NULL AND user_id IS NOT NULL"
)
# Any of those, under the players' latest names, and without those whom a moderator has taken off.
_LISTED = (
    "SELECT each.user_id, coalesce(members.name, each.name) AS name, value, games, detail, first, second"
    " FROM ({}) AS each LEFT JOIN members ON members.guild_id = :guild_id AND members.user_id = each.user_id"
    " WHERE NOT coalesce(taken_off, FALSE)"
)


class LeaderboardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self,
        guild_id: int,
        user_id: int,
        board: Board,
        period: Period,
        number: int,
        now: float,
        season: int | None = None,
    ) -> BoardPage:
        """Pages are numbered from 0, and one past the end gives the last. So does a season."""
        await self._database.sift("servers", "guild_id = ?", [guild_id])
        seasons = await self._database.read("SELECT season FROM servers WHERE guild_id = ?", [guild_id])
        latest = seasons[0][0] if seasons else 1
        season = min(season or latest, latest)
        key = str(season) if board is Board.SEASON else period.key(now)
        await self._sift(guild_id, board, period, key)
        source = _RATINGS if board is Board.RATING else _TODAY if period is Period.TODAY else _TOTALS
        rows = await self._database.read(
            "WITH ranked AS (SELECT rank() OVER ranking AS place, user_id, name, value, games, detail,"
            " row_number() OVER ranking - 1 AS line, count(*) OVER () AS lines,"
            " max(value) OVER () AS most"
            f" FROM ({_LISTED.format(source)}) WINDOW ranking AS (ORDER BY first DESC, second DESC))"
            " SELECT * FROM ranked WHERE name COLLATE NOCASE IN (SELECT name FROM ranked"
            f" WHERE user_id = :user_id OR line / {PAGE} = min(:number, (lines - 1) / {PAGE})) ORDER BY line",
            {
                "guild_id": guild_id,
                "user_id": user_id,
                "board": board,
                "period": key,
                "number": number,
            },
        )
        if board is Board.SKUNKS and rows and not rows[0]["most"]:
            # Or everyone would be joint first.
            rows = []
        pages = (rows[0]["lines"] - 1) // PAGE + 1 if rows else 1
        number = min(number, pages - 1)
        entries = {row["line"]: BoardEntry(*row[:6]) for row in rows}
        if board is Board.RATING:
            entries = {
                line: entry._replace(value=shown_rating(entry.value)) for line, entry in entries.items()
            }
        shown = tuple(entry for line, entry in entries.items() if line // PAGE == number)
        mine = next((entry for entry in entries.values() if entry.user_id == user_id), None)
        namesakes = tuple(entry for entry in entries.values() if entry not in (*shown, mine))
        absence = None if mine else await self._absence(guild_id, user_id, board, now)
        return BoardPage(
            board, period, number, pages, shown, mine, season, namesakes, latest - season, absence
        )

    async def _absence(self, guild_id: int, user_id: int, board: Board, now: float) -> Absence | None:
        ids = [guild_id, user_id]
        if await self._database.read(
            "SELECT 1 FROM members WHERE guild_id = ? AND user_id = ? AND taken_off", ids
        ):
            return Absence.TAKEN_OFF
        if board is Board.DAILY and await self._database.read(
            "SELECT 1 FROM attempts CROSS JOIN seats USING (game_id)"
            " WHERE guild_id IS NOT ? AND user_id = ? AND day = ?",
            [*ids, Period.TODAY.key(now)],
        ):
            return Absence.DAILY_ELSEWHERE
        return None

    async def _sift(self, guild_id: int, board: Board, period: Period, key: str) -> None:
        sift = self._database.sift
        await sift("members", "guild_id = ?", [guild_id])
        if board is Board.RATING:
            await sift("ratings", "guild_id = ?", [guild_id])
        elif period is Period.TODAY:
            await sift("attempts", "day = ?", [key])
            await sift("seats", "game_id IN (SELECT game_id FROM attempts WHERE day = ?)", [key])
        else:
            await sift("boards", "guild_id = ? AND board = ? AND period = ?", [guild_id, board, key])

    async def new_season(self, guild_id: int, ending: int) -> None:
        """`ending` names the season to end, so that a double tap ends only one."""
        await self._database.run(
            "INSERT INTO servers (guild_id, season) VALUES (?1, 2)"
            " ON CONFLICT (guild_id) DO UPDATE SET season = season + (season = ?2)",
            [guild_id, ending],
        )
