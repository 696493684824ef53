"""A server's leaderboards: who is on them, their totals, and their ratings."""

import hmac
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.model.counts import RATED_A_DAY, Unrated, counts_on_boards, rated_seats
from bot.model.pace import DAY
from bot.model.player import Player
from bot.model.setup import Setup
from bot.model.stats import PROVISIONAL, Absence, Board, BoardEntry, BoardPage, Period
from bot.store.damage import A_TIME
from bot.store.database import BaseStore, Parameters, Row, Transaction
from bot.store.server import note_server
from engine.result import Result
from engine.rules import STANDARD

# These keep a player's best, and the others add up.
_BESTS = (Board.HANDS, Board.SOLITAIRE, Board.SQUARES)
_FINISHED_SOLO = "ended_at IS NOT NULL AND guild_id IS NOT NULL AND NOT reopened"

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
    "SELECT user_id, name, margin AS value, 1 AS games,"
    " iif(accuracy IS NULL, '', printf('%.0f', accuracy)) AS detail,"
    " margin AS first, accuracy AS second FROM attempts JOIN seats USING (game_id)"
    " WHERE day = :period AND guild_id = :guild_id AND margin IS NOT NULL AND user_id IS NOT NULL"
)
# Any of those, under the players' latest names, and without those whom a moderator has taken off.
_LISTED = (
    "SELECT each.user_id, coalesce(members.name, each.name) AS name, value, games, detail, first, second"
    " FROM ({}) AS each LEFT JOIN members ON members.guild_id = :guild_id AND members.user_id = each.user_id"
    " WHERE NOT coalesce(taken_off, FALSE)"
)

_MODEL = PlackettLuce()


class Entry(NamedTuple):
    """As a row of `boards`."""

    guild_id: int
    board: Board
    period: str
    user_id: int
    name: str
    value: int
    games: int = 1
    detail: str = ""


async def check(transaction: Transaction, guild_id: int | None, user_ids: Sequence[int]) -> None:
    """Mend any damaged totals of these players. Call it before storing what is to be added to them."""
    for user_id in user_ids:
        await transaction.sift("boards", "user_id = ? AND +guild_id = ?", [user_id, guild_id])


async def add_game(transaction: Transaction, game_id: int) -> None:
    await _add(transaction, await _of_games(transaction, "game_id = ?", [game_id]))


async def add_solos(transaction: Transaction) -> None:
    """Enter every finished solo game that is not yet in the books."""
    for solo in await transaction.rows("solos", f"booked = 0 AND {_FINISHED_SOLO}", (), dict):
        await check(transaction, solo["guild_id"], [solo["user_id"]])
        await note_member(
            transaction, solo["guild_id"], Player(solo["name"], solo["user_id"]), solo["ended_at"]
        )
    await _add(transaction, await _of_solos(transaction, "booked = 0", ()))
    await transaction.run("UPDATE solos SET booked = 1 WHERE booked = 0 AND ended_at IS NOT NULL")


async def add_season_cards(
    transaction: Transaction, guild_id: int, event_id: int, season: int, earned: Sequence[tuple[Player, int]]
) -> None:
    await check(transaction, guild_id, [player.user_id for player, _ in earned if player.user_id])
    await transaction.run_many(
        "INSERT INTO season_cards VALUES (?, ?, ?, ?, ?, ?, 1)",
        [(guild_id, player.user_id, event_id, season, player.name, points) for player, points in earned],
    )
    await _add(
        transaction,
        await _of_season_cards(transaction, "guild_id = ? AND event_id = ?", [guild_id, event_id]),
    )


async def mend_boards(transaction: Transaction, lost: Sequence[Row]) -> None:
    """Add up any totals that are missing: in the servers of the rows that were lost, or else in all."""
    servers = {row["guild_id"] for row in lost}
    known = bool(servers) and all(isinstance(each, int) for each in servers)
    where = f"guild_id IN ({', '.join(map(str, servers))})" if known else "guild_id IS NOT NULL"
    await transaction.sift("results", where)
    entries = (
        await _of_games(transaction, where, ())
        + await _of_solos(transaction, f"booked AND {where}", ())
        + await _of_season_cards(transaction, where, ())
    )
    present = set(
        map(
            tuple, await transaction.run(f"SELECT guild_id, board, period, user_id FROM boards WHERE {where}")
        )
    )
    await _add(transaction, [entry for entry in entries if entry[:4] not in present])


async def _add(transaction: Transaction, entries: Sequence[Entry]) -> None:
    for guild_id, player in {(each.guild_id, Player(each.name, each.user_id)) for each in entries}:
        await note_server(transaction, guild_id)
        await note_member(transaction, guild_id, player, named_at=0)
    await transaction.run_many(
        "INSERT INTO boards VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
        " ON CONFLICT (guild_id, board, period, user_id)"
        " DO UPDATE SET name = ?5, games = games + ?7, detail = CASE WHEN ?6 > value THEN ?8 ELSE detail END,"
        " value = CASE WHEN ?9 THEN max(value, ?6) ELSE value + ?6 END",
        [(*entry, entry.board in _BESTS) for entry in entries],
    )


async def _of_games(transaction: Transaction, where: str, parameters: Parameters) -> list[Entry]:
    results = await transaction.run(
        "SELECT results.*, started_at, unrated, name"
        f" FROM (SELECT * FROM results WHERE guild_id IS NOT NULL AND {where}) AS results"
        " CROSS JOIN games ON id = results.game_id CROSS JOIN seats USING (game_id, user_id)"
        f" WHERE started_at {A_TIME} ORDER BY results.ended_at, game_id",
        parameters,
    )
    return [
        entry for result in results if counts_on_boards(result["unrated"]) for entry in _of_result(result)
    ]


def _of_result(result: Row) -> Iterator[Entry]:
    won, ended_at = result["won"], result["ended_at"]
    if result["kind"] == STANDARD.kind and result["level"] is None:
        skunks = result["skunks"] + result["double_skunks"] if won else 0
        yield from _in_each_period(result, ended_at, Board.WINS, won)
        yield from _in_each_period(result, ended_at, Board.SKUNKS, skunks)
    if result["kind"] == STANDARD.kind and result["best"]:
        yield from _in_each_period(result, ended_at, Board.HANDS, result["best"], result["best_cards"])
    if result["kind"] == Board.DAILY:
        # A daily that runs past midnight still belongs to its own week and month.
        yield from _in_each_period(result, result["started_at"], Board.DAILY, won)


async def _of_solos(transaction: Transaction, where: str, parameters: Parameters) -> list[Entry]:
    def entries(solo: Row) -> list[Entry]:
        return list(_in_each_period(solo, solo["ended_at"], Board(solo["kind"]), int(solo["score"])))

    found = await transaction.rows(
        "solos", f"{_FINISHED_SOLO} AND {where} ORDER BY ended_at", parameters, entries
    )
    return [entry for each in found for entry in each]


async def _of_season_cards(transaction: Transaction, where: str, parameters: Parameters) -> list[Entry]:
    def entry(card: Row) -> Entry:
        player = card["user_id"], card["name"]
        return Entry(card["guild_id"], Board.SEASON, card["season"], *player, card["points"], card["cards"])

    return await transaction.rows("season_cards", f"{where} ORDER BY event_id", parameters, entry)


def _in_each_period(row: Row, when: float, board: Board, value: int, detail: str = "") -> Iterable[Entry]:
    return (
        Entry(row["guild_id"], board, period.key(when), row["user_id"], row["name"], value, 1, detail)
        for period in (Period.ALL, Period.MONTH, Period.WEEK)
    )


class MemberStore(BaseStore):
    async def find(self, guild_id: int, user_id: int) -> Player | None:
        return await self._database.row(
            "members", "guild_id = ? AND user_id = ?", [guild_id, user_id], _player
        )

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
        assert player.user_id is not None
        known = await self.find(guild_id, player.user_id)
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


class LeaderboardStore(BaseStore):
    """Every query is bound to one server."""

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
            {"guild_id": guild_id, "user_id": user_id, "board": board, "period": key, "number": number},
        )
        if board is Board.SKUNKS and rows and not rows[0]["most"]:
            # Nobody has given a skunk, and listing them would make everyone joint first.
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

    async def whole_season(self, guild_id: int, season: int) -> list[BoardEntry]:
        await self._sift(guild_id, Board.SEASON, Period.ALL, str(season))
        rows = await self._database.read(
            "SELECT rank() OVER (ORDER BY value DESC) AS place, user_id, name, value, games, detail"
            f" FROM ({_LISTED.format(_TOTALS)}) ORDER BY place, name COLLATE NOCASE",
            {"guild_id": guild_id, "board": Board.SEASON, "period": str(season)},
        )
        return [BoardEntry(*row) for row in rows]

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


def shown_rating(mu: float) -> int:
    """openskill's estimate, on the scale that players know from chess."""
    return round(1500 + 40 * (mu - _MODEL.mu))


# Each seat keeps the rating that its game left, so a player's latest can always be found again.
async def rate(
    transaction: Transaction,
    game_id: int,
    setup: Setup,
    result: Result,
    ended_at: float,
    unrated: Unrated | None,
) -> Unrated | None:
    """Update the ratings that a game between two moves. Gives `unrated`, with the day's limit applied."""
    seats = rated_seats(result, unrated)
    if not seats:
        return unrated
    games_today = await _count_rated_game(transaction, list(setup.people), ended_at)
    # A quitter always takes the loss.
    if games_today > RATED_A_DAY and unrated is not Unrated.UNPLAYED:
        return Unrated.DAILY_LIMIT
    guild_id, teams = setup.venue.guild_id, []
    for player in setup.players:
        found = await transaction.rows(
            "ratings",
            "guild_id = ? AND user_id = ?",
            [guild_id, player.user_id],
            lambda row: _MODEL.rating(row["mu"], row["sigma"]),
        )
        teams.append(found or [_MODEL.rating()])
    rated = _MODEL.rate(teams, ranks=[float(seat != result.winner) for seat in range(2)])
    for seat in seats:
        player, (new,) = setup.players[seat], rated[seat]
        await transaction.run(
            "UPDATE seats SET mu = ?, sigma = ? WHERE game_id = ? AND seat = ?",
            [new.mu, new.sigma, game_id, seat],
        )
        await transaction.run(
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1) ON CONFLICT (guild_id, user_id)"
            " DO UPDATE SET name = ?3, mu = ?4, sigma = ?5, games = games + 1",
            [guild_id, player.user_id, player.name, new.mu, new.sigma],
        )
    return unrated


async def _count_rated_game(transaction: Transaction, user_ids: list[int], when: float) -> int:
    """Gives how many the pair have had that day, in any server, with this one.

    The count is under a keyed hash, which deleting either player's data does not reset.
    """
    day = int(when // DAY)
    for table in ("rated_days", "rated_pairs"):
        await transaction.run(f"DELETE FROM {table} WHERE day < ?", [day])
        await transaction.sift(table, "TRUE")
    await transaction.run("INSERT OR IGNORE INTO rated_days VALUES (?, ?)", [day, secrets.token_bytes(32)])
    ((key,),) = await transaction.run("SELECT key FROM rated_days WHERE day = ?", [day])
    # A count starts from the results, which hold any games that an earlier release rated that day.
    ((games,),) = await transaction.run(
        "INSERT INTO rated_pairs VALUES (?1, ?2, 1 + ("
        "SELECT count(*) FROM results AS one JOIN results AS other USING (kind, ended_at, game_id)"
        " WHERE one.user_id = ?3 AND other.user_id = ?4 AND kind = ?5 AND ended_at >= ?6"
        " AND coalesce(one.rating, other.rating) IS NOT NULL))"
        " ON CONFLICT (day, pair) DO UPDATE SET games = games + 1 RETURNING games",
        [
            day,
            hmac.digest(key, str(sorted(user_ids)).encode(), "sha256"),
            *user_ids,
            STANDARD.kind,
            day * DAY,
        ],
    )
    return int(games)


async def mend_ratings(transaction: Transaction, _: Sequence[Row]) -> None:
    """Take any rating that is missing from its player's latest rated game."""
    await transaction.sift("results", "TRUE")
    await transaction.run(
        "INSERT OR IGNORE INTO ratings SELECT guild_id, user_id, name, mu, coalesce(sigma, ?), rated FROM"
        " (SELECT guild_id, user_id, name, mu, sigma, count(*) OVER theirs AS rated,"
        " row_number() OVER (theirs ORDER BY ended_at DESC, game_id DESC) AS age"
        " FROM results CROSS JOIN (SELECT game_id, user_id, name, mu, sigma FROM seats)"
        " USING (game_id, user_id) WHERE rating IS NOT NULL AND mu IS NOT NULL"
        " AND (guild_id, user_id) NOT IN (SELECT guild_id, user_id FROM ratings)"
        " WINDOW theirs AS (PARTITION BY guild_id, user_id)) WHERE age = 1",
        [_MODEL.sigma],
    )
