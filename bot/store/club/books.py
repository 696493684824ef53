"""Entering a finished game in the record books, inside the transaction that ends it."""

from collections import Counter
from dataclasses import fields
from typing import NamedTuple

from bot.model.counts import Unrated, why_unrated
from bot.model.game import NoResult
from bot.model.setup import Setup
from bot.model.stats import Rivalry
from bot.store.club import boards
from bot.store.club.boards import note_member, rate, shown_rating
from bot.store.club.rivalries import book_meeting
from bot.store.damage import A_TIME
from bot.store.database import Transaction
from engine.cards import write_cards
from engine.figures import Figures, figures_for
from engine.game import Game

_TOTALS = [each.name for each in fields(Figures) if each.type is int]
_WITHOUT_RESULT = (
    "user_id IS NOT NULL AND outcome IN ('won', 'lost') AND NOT EXISTS"
    " (SELECT 1 FROM results WHERE results.game_id = seats.game_id AND results.user_id = seats.user_id)"
)


class Booking(NamedTuple):
    unrated: Unrated | None
    # For a game between two people: how they now stand, from the first seat's side.
    rivalry: Rivalry | None


async def book_game(transaction: Transaction, game_id: int, setup: Setup, game: Game) -> Booking | None:
    """None, and nothing is done, if the game is booked already, or withheld."""
    assert game.result is not None
    if setup.policy.withheld:
        return None
    # The game comes from memory, so its row may have been damaged since that was read.
    await transaction.run(
        f"UPDATE games SET started_at = ended_at WHERE id = ? AND started_at NOT {A_TIME}", [game_id]
    )
    waiting = await transaction.run(
        "SELECT started_at, ended_at, no_result IS ?, unrated IS ? FROM games WHERE id = ? AND NOT booked",
        [NoResult.SETTLED, Unrated.REOPENED, game_id],
    )
    if not waiting:
        return None
    started_at, ended_at, settled, reopened = waiting[0]
    unrated = Unrated.REOPENED if reopened else why_unrated(setup, game.result, ended_at, settled=settled)
    # From the table, since a player may have been deleted since `setup` was read.
    user_ids = await transaction.rows(
        "seats",
        "game_id = ? AND user_id IS NOT NULL AND outcome IN ('won', 'lost') ORDER BY seat",
        [game_id],
        lambda seat: int(seat["user_id"]),
    )
    two_people, guild_id = len(user_ids) == game.rules.seats == 2, setup.venue.guild_id
    # Totals are mended before this game is in the books, or they would come to hold it twice.
    await transaction.sift("all_hands", "TRUE")
    await boards.check(transaction, guild_id, user_ids)
    if two_people and setup.is_for_rating:
        unrated = await rate(transaction, game_id, setup, game.result, ended_at, unrated)
    await transaction.run("UPDATE games SET booked = 1, unrated = ? WHERE id = ?", [unrated, game_id])
    await write_results(transaction, game_id, setup, game)
    await add_to_all_hands(transaction, game_id)
    await boards.add_game(transaction, game_id)
    # A rematch, match, duel or event hands on the names that it began with, which may since have changed.
    named_at = 0 if setup.follows or not setup.policy.limited else started_at
    for player in setup.players:
        if guild_id and player.user_id in user_ids:
            await note_member(transaction, guild_id, player, named_at)
    return Booking(unrated, await book_meeting(transaction, game_id) if two_people else None)


async def write_results(transaction: Transaction, game_id: int, setup: Setup, game: Game) -> None:
    """A row for each person who won or lost, and has none yet."""
    ((ended_at,),) = await transaction.run("SELECT ended_at FROM games WHERE id = ?", [game_id])
    view, side_of = game.table_view(), game.rules.side_of
    for row in await transaction.rows("seats", f"game_id = ? AND {_WITHOUT_RESULT}", [game_id], dict):
        seat = row["seat"]
        figures = figures_for(view, seat)
        rival = next(player for other, player in enumerate(setup.players) if side_of(other) != side_of(seat))
        values = {
            **{name: row[name] for name in ("user_id", "kind", "game_id", "skunks", "double_skunks")},
            **{name: getattr(figures, name) for name in _TOTALS},
            "ended_at": ended_at,
            "guild_id": setup.venue.guild_id,
            "opens_at": setup.policy.opens_at,
            "won": row["outcome"] == "won",
            "dealt_first": side_of(view.deals[0].dealer) == side_of(seat),
            "level": rival.level if row["against_computer"] else None,
            "rating": None if row["mu"] is None else shown_rating(row["mu"]),
            "best": figures.best[0],
            "best_cards": write_cards(figures.best[1]),
            "hands": bytes(figures.hands.elements()),
        }
        await transaction.put("results", values, "REPLACE")


async def games_without_results(transaction: Transaction) -> list[int]:
    rows = await transaction.run(
        f"SELECT DISTINCT game_id FROM seats WHERE {_WITHOUT_RESULT}"
        " AND (SELECT booked FROM games WHERE id = game_id)"
    )
    return [game_id for (game_id,) in rows]


async def add_to_all_hands(transaction: Transaction, game_id: int) -> None:
    await transaction.run_many(
        "INSERT INTO all_hands VALUES (?, ?, ?)"
        " ON CONFLICT (kind, points) DO UPDATE SET hands = hands + excluded.hands",
        await _hands_held(transaction, "game_id = ?", game_id),
    )


async def mend_all_hands(transaction: Transaction) -> None:
    await transaction.sift("results", "TRUE")
    await transaction.run_many(
        "INSERT OR IGNORE INTO all_hands VALUES (?, ?, ?)", await _hands_held(transaction, "TRUE")
    )


async def _hands_held(transaction: Transaction, where: str, *values: int) -> list[tuple[str, int, int]]:
    """Rows of `all_hands`, for these results."""
    held = Counter(
        (kind, points)
        for kind, hands in await transaction.run(f"SELECT kind, hands FROM results WHERE {where}", values)
        for points in hands
    )
    return [(kind, points, times) for (kind, points), times in held.items()]
