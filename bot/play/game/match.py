"""Going on from one game of a match to the next."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.model.origin import MatchGame
from bot.model.refusal import Refused
from bot.model.scene import Scene
from bot.play.game.room import Room
from bot.play.game.table import Table


def play_matches(room: Room, stopped: Callable[[Scene], Awaitable[None]] | None = None) -> None:
    """`stopped` is told of a match that has lost a player between two games."""

    async def deal_next_game(table: Table, _: MatchGame) -> None:
        scene, games = table.scene(), room.store.games
        if scene.match and scene.match_goes_on:
            # Refused if it has been dealt already, or a player has been deleted, which ends the match.
            with suppress(Refused):
                await room.start(table.next_setup(MatchGame(scene.match)))
        if stopped and (scene.match_goes_on or scene.match_stopped) and not await games.following(table.id):
            await stopped(scene)

    room.on_result(MatchGame, deal_next_game)


async def waiting_matches(room: Room, user_id: int) -> list[Table]:
    """The last game of each of a player's matches that is still to be resumed."""
    tables = await room.tables(await room.store.games.unplayed(user_id))
    return [table for table in tables if table.scene().match_waits and not table.match_lapsed]
