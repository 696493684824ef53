"""Queued cards, a row for each seat. A row has its player's id, so it is in their export and in no other."""

from collections.abc import Mapping
from functools import partial

from bot.store.database import Database, Row, Transaction
from engine.cards import parse_cards, write_cards
from engine.game import Game
from engine.queueing import CardQueue, has_play_ahead


async def load_queues(database: Database, game_id: int, game: Game) -> dict[int, CardQueue]:
    return dict(await database.rows("queues", "game_id = ?", [game_id], partial(_queue, game)))


async def write_queues(transaction: Transaction, game_id: int, queues: Mapping[int, CardQueue]) -> None:
    await transaction.run("DELETE FROM queues WHERE game_id = ?", [game_id])
    await transaction.run_many(
        # From `seats`, so that a player who has been deleted is not brought back.
        "INSERT INTO queues (game_id, seat, user_id, card, laid) SELECT game_id, seat, user_id, ?, ?"
        " FROM seats WHERE game_id = ? AND seat = ? AND user_id IS NOT NULL",
        [
            (queue.card and str(queue.card), write_cards(queue.laid), game_id, seat)
            for seat, queue in queues.items()
        ],
    )


def _queue(game: Game, row: Row) -> tuple[int, CardQueue]:
    seat = range(game.rules.seats).index(row["seat"])
    view, (card,) = game.seat_view(seat), parse_cards(row["card"]) if row["card"] else (None,)
    if card and not (card in view.hand and has_play_ahead(view)):
        raise ValueError("the seat has no such card to lay")
    return seat, CardQueue(card, parse_cards(row["laid"]))
