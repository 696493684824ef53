"""Reading finished games from outside the bot, which may be running."""

from collections.abc import AsyncGenerator
from pathlib import Path

from bot.errors import UnreadableGame
from bot.store.database import open_read_only
from bot.store.game.games import GameRecord, GameStore


async def finished_games(path: Path) -> AsyncGenerator[GameRecord | UnreadableGame, None]:
    """Every game that has a result. A damaged one comes as its error, so that it stops no other."""
    async with open_read_only(path) as database:
        games = GameStore(database)
        for game_id in await games.with_results():
            try:
                if record := await games.load(game_id):
                    yield record
            except UnreadableGame as error:
                yield error
