"""Entering a finished game in the record books, inside the transaction that ends it."""

from dataclasses import fields

from bot.model.game import NoResult
from bot.model.leaderboard import Board, Period
from bot.model.player import Player
from bot.model.rivalry import Meeting
from bot.model.setup import Setup
from bot.store.club.members import note_member
from bot.store.club.ratings import quit_in_first_deal, rate
from bot.store.club.rivalries import book_meeting
from bot.store.database import Row, Transaction
from bot.store.server import note_server
from engine.cards import write_cards
from engine.figures import Figures, figures_for
from engine.game import Game
from engine.rules import STANDARD

_BESTS = (Board.HANDS, Board.SOLITAIRE, Board.SQUARES)
_TOTALS = [each.name for each in fields(Figures) if each.type is int]


async def book_game(transaction: Transaction, game_id: int, setup: Setup, game: Game) -> Meeting | None:
    """Does nothing if the game is booked already, or withheld. One between two gives how they now stand."""
    if setup.policy.withheld:
        return None
    if not await transaction.changes("UPDATE games SET booked = 1 WHERE id = ? AND NOT booked", [game_id]):
        return None
    ((started_at, ended_at, settled),) = await transaction.run(
        "SELECT started_at, ended_at, no_result IS ? FROM games WHERE id = ?", [NoResult.SETTLED, game_id]
    )
    seats = await transaction.rows(
        "seats",
        "game_id = ? AND user_id IS NOT NULL AND outcome IN ('won', 'lost') ORDER BY seat",
        [game_id],
        dict,
    )
    guild_id, view, side_of = setup.venue.guild_id, game.table_view(), game.rules.side_of
    two_people = len(seats) == game.rules.seats == 2
    standard_pair = two_people and seats[0]["kind"] == STANDARD.kind
    ratings, unrated = (
        await rate(transaction, setup, game, ended_at, settled=settled)
        if guild_id and standard_pair
        else ({}, None)
    )
    for row in seats:
        seat, won = row["seat"], row["outcome"] == "won"
        figures = figures_for(view, seat)
        rival = next(player for other, player in enumerate(setup.players) if side_of(other) != side_of(seat))
        values = {
            **{name: row[name] for name in ("user_id", "kind", "game_id", "skunks", "double_skunks")},
            **{name: getattr(figures, name) for name in _TOTALS},
            "ended_at": ended_at,
            "guild_id": guild_id,
            "opens_at": setup.policy.opens_at,
            "won": won,
            "dealt_first": side_of(view.deals[0].dealer) == side_of(seat),
            "level": rival.level if row["against_computer"] else None,
            "rating": ratings.get(seat),
            "best": figures.best[0],
            "best_cards": write_cards(figures.best[1]),
            "hands": bytes(figures.hands.elements()),
        }
        await transaction.run(
            f"INSERT INTO results ({', '.join(values)}) VALUES (:{', :'.join(values)})", values
        )
        await transaction.run_many(
            "INSERT INTO all_hands VALUES (?, ?, ?)"
            " ON CONFLICT (kind, points) DO UPDATE SET hands = hands + excluded.hands",
            [(row["kind"], *each) for each in figures.hands.items()],
        )
        if guild_id and not settled and _counts_on_boards(setup, game, ended_at):
            player, skunks = setup.players[seat], won * (row["skunks"] + row["double_skunks"])
            entries = _entries(row["kind"], standard_pair, won, skunks, figures)
            await enter(transaction, guild_id, player, periods_of(ended_at), entries)
            if board := setup.policy.board:
                # A daily that runs past midnight still belongs to its own week and month.
                await enter(transaction, guild_id, player, periods_of(started_at), [(board, int(won), "")])
        if guild_id:
            await note_member(transaction, guild_id, setup.players[seat], started_at)
    if not (two_people and game.result):
        return None
    return await book_meeting(transaction, game_id, [row["user_id"] for row in seats], game.result, unrated)


def _counts_on_boards(setup: Setup, game: Game, ended_at: float) -> bool:
    """Not a win that a friend could hand over in a moment, nor one with cards that were by then open."""
    handed_over = len(setup.people) > 1 and quit_in_first_deal(game)
    return not handed_over and not 0 < setup.policy.opens_at < ended_at


def _entries(
    kind: str, between_people: bool, won: bool, skunks: int, figures: Figures
) -> list[tuple[Board, int, str]]:
    entries = [(Board.WINS, int(won), ""), (Board.SKUNKS, skunks, "")] * between_people
    if kind == STANDARD.kind and figures.best[0]:
        entries.append((Board.HANDS, figures.best[0], write_cards(figures.best[1])))
    return entries


def periods_of(when: float) -> list[str]:
    return [period.key(when) for period in (Period.ALL, Period.MONTH, Period.WEEK)]


async def enter(
    transaction: Transaction,
    guild_id: int,
    player: Player,
    periods: list[str],
    entries: list[tuple[Board, int, str]],
) -> None:
    """Add each value to the player's total on its board, or keep it if the board is of bests."""
    await note_server(transaction, guild_id)
    await note_member(transaction, guild_id, player, named_at=0)
    await transaction.run_many(
        "INSERT INTO boards VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7)"
        " ON CONFLICT (guild_id, board, period, user_id)"
        " DO UPDATE SET name = ?5, games = games + 1, detail = CASE WHEN ?6 > value THEN ?7 ELSE detail END,"
        " value = CASE WHEN ?8 THEN max(value, ?6) ELSE value + ?6 END",
        [
            (guild_id, board, period, player.user_id, player.name, value, detail, board in _BESTS)
            for board, value, detail in entries
            for period in periods
        ],
    )


async def book_solos(transaction: Transaction) -> None:
    """Enter every finished solo game that is not yet in the books."""
    waiting = "booked = 0 AND ended_at IS NOT NULL"
    finished = await transaction.rows("solos", f"{waiting} AND guild_id IS NOT NULL", (), _solo_entry)
    for guild_id, player, ended_at, entry in finished:
        await enter(transaction, guild_id, player, periods_of(ended_at), [entry])
        await note_member(transaction, guild_id, player, ended_at)
    await transaction.run(f"UPDATE solos SET booked = 1 WHERE {waiting}")


def _solo_entry(row: Row) -> tuple[int, Player, float, tuple[Board, int, str]]:
    entry = Board(row["kind"]), int(row["score"]), ""
    return row["guild_id"], Player(row["name"], row["user_id"]), row["ended_at"], entry
