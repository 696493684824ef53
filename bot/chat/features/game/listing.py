"""A player's open games."""

from bot.buttons.game import TurnOpenGames
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.play.game.match import waiting_matches
from bot.render.duel.listing import with_duels
from bot.render.game.listing import open_games
from bot.render.screen import Screen

feature = Feature()


@feature.command("games", "Your open games")
async def games(request: Request) -> None:
    await request.reply.private(await open_games_page(request, 0))


@feature.button
async def turn_page(request: Request, tap: TurnOpenGames) -> None:
    await request.reply.update(await open_games_page(request, tap.page))


async def open_games_page(request: Request, page: int) -> Screen:
    seats = [(table.scene(), seat) for table, seat in await request.open_seats()]
    waiting = await waiting_matches(request.room, request.user_id)
    seats += [(table.scene(), table.seat_of(request.user_id)) for table in waiting]
    duels = await request.services.duels.open_for(request.user_id)
    return with_duels(open_games(seats, request.guild_id, page), len(duels))
