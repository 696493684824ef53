"""Entering a finished game in the record books, inside the transaction that ends it."""

from typing import NamedTuple

from bot.model.counts import Unrated, why_unrated
from bot.model.game import NoResult
from bot.model.rivalry import Rivalry
from bot.model.setup import Setup
from bot.store.club import boards
from bot.store.club.members import note_member
from bot.store.club.ratings import rate
from bot.store.club.results import add_to_all_hands, check_all_hands, write_results
from bot.store.club.rivalries import book_meeting
from bot.store.database import Transaction
from bot.store.layout import A_TIME
from engine.game import Game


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
    await check_all_hands(transaction)
    await boards.check(transaction, guild_id, user_ids)
    if two_people and setup.is_for_rating:
        unrated = await rate(transaction, game_id, setup, game.result, ended_at, unrated)
    await transaction.run("UPDATE games SET booked = 1, unrated = ? WHERE id = ?", [unrated, game_id])
    await write_results(transaction, game_id, setup, game)
    await add_to_all_hands(transaction, game_id)
    await boards.add_game(transaction, game_id)
    for player in setup.players:
        if guild_id and player.user_id in user_ids:
            await note_member(transaction, guild_id, player, started_at)
    return Booking(unrated, await book_meeting(transaction, game_id) if two_people else None)
