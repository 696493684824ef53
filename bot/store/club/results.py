"""Each player's figures from each game, and how often every score has been held in hand."""

from collections import Counter
from dataclasses import fields

from bot.model.setup import Setup
from bot.store.club.ratings import shown_rating
from bot.store.database import Transaction
from engine.cards import write_cards
from engine.figures import Figures, figures_for
from engine.game import Game

_TOTALS = [each.name for each in fields(Figures) if each.type is int]
_WITHOUT_RESULT = (
    "user_id IS NOT NULL AND outcome IN ('won', 'lost') AND NOT EXISTS"
    " (SELECT 1 FROM results WHERE results.game_id = seats.game_id AND results.user_id = seats.user_id)"
)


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
        await transaction.run(
            f"REPLACE INTO results ({', '.join(values)}) VALUES (:{', :'.join(values)})", values
        )


async def games_without_results(transaction: Transaction) -> list[int]:
    rows = await transaction.run(
        f"SELECT DISTINCT game_id FROM seats WHERE {_WITHOUT_RESULT}"
        " AND (SELECT booked FROM games WHERE id = game_id)"
    )
    return [game_id for (game_id,) in rows]


async def check_all_hands(transaction: Transaction) -> None:
    await transaction.sift("all_hands", "TRUE")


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
