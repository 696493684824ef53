"""The totals on a server's leaderboards. Games, solo games and season cards each make entries in them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.model.counts import counts_on_boards
from bot.model.leaderboard import Board, Period
from bot.model.player import Player
from bot.store.club.members import note_member
from bot.store.database import Parameters, Row, Transaction
from bot.store.layout import A_TIME
from bot.store.server import note_server
from engine.rules import STANDARD

# These keep a player's best, and the others add up.
_BESTS = (Board.HANDS, Board.SOLITAIRE, Board.SQUARES)
_FINISHED_SOLO = "ended_at IS NOT NULL AND guild_id IS NOT NULL AND NOT reopened"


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


async def mend(transaction: Transaction, lost: Sequence[Row]) -> None:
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
