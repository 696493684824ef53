"""Deriving the record books again from the games, wherever a row of them is damaged or missing."""

from collections.abc import Sequence

from bot.store.club.boards import mend_boards, mend_ratings
from bot.store.club.books import games_without_results, mend_all_hands, write_results
from bot.store.club.events import mend_titles
from bot.store.club.rivalries import mend_meetings
from bot.store.daily import mend_attempts
from bot.store.database import Database, Mender, Row, Transaction
from bot.store.game.games import read_game

_OF_A_DELETED_PLAYER = "game_id IN (SELECT game_id FROM seats WHERE user_id IS NULL AND level IS NULL)"
# Nothing could give a deleted player's attempt its mark again.
_DERIVABLE = {"attempts": f"NOT {_OF_A_DELETED_PLAYER}"}


async def _mend_results(transaction: Transaction, _: Sequence[Row]) -> None:
    for game_id in await games_without_results(transaction):
        if record := await read_game(transaction, game_id):
            await write_results(transaction, game_id, record.setup, record.game)


# Results come first, since the others are added up from them.
MENDERS: dict[str, Mender] = {
    "results": _mend_results,
    "ratings": mend_ratings,
    "boards": mend_boards,
    "all_hands": lambda transaction, _: mend_all_hands(transaction),
    "attempts": lambda transaction, _: mend_attempts(transaction),
    "titles": lambda transaction, _: mend_titles(transaction),
    "meetings": mend_meetings,
}


async def check_books(database: Database) -> None:
    """Find the damage that no query would meet, because it is in a row's key."""
    for table, mend in MENDERS.items():
        await database.sift(table, "TRUE")
        # Earlier releases only set such rows aside.
        if await database.read("SELECT 1 FROM damaged WHERE source = ?", [table]):
            async with database.transaction() as transaction:
                await mend(transaction, ())
                await transaction.run("DELETE FROM damaged WHERE source = ?", [table])


async def rebuild_books(database: Database) -> None:
    """For damage that leaves a row looking sound.

    Lifetime scores and the count of all hands are left, since they hold games that have since been erased.
    """
    async with database.transaction() as transaction:
        for table in ("results", "ratings", "boards", "attempts", "titles"):
            await transaction.run(f"DELETE FROM {table} WHERE {_DERIVABLE.get(table, 'TRUE')}")
            await MENDERS[table](transaction, ())
        await transaction.run(
            "UPDATE attempts SET margin = NULL, accuracy = NULL,"
            f" guild_id = (SELECT guild_id FROM games WHERE id = game_id) WHERE {_OF_A_DELETED_PLAYER}"
        )
