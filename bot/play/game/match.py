"""Going on from one game of a match to the next."""

from contextlib import suppress

from bot.model.origin import MatchGame
from bot.model.refusal import Refused
from bot.play.game.room import Room
from bot.play.game.table import Table


def play_matches(room: Room) -> None:
    async def deal_next_game(table: Table, _: MatchGame) -> None:
        match = table.scene().match
        if match and not match.over:
            # Refused if it has been dealt already, or a player has been deleted, which ends the match.
            with suppress(Refused):
                await room.start(table.next_setup(MatchGame(match)))

    room.on_result(MatchGame, deal_next_game)
