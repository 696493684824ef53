"""A player's open games."""

from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.game.listing import open_games

feature = Feature()


@feature.command("games", "Your open games")
async def games(request: Request) -> None:
    seats = [(table.scene(), seat) for table, seat in await request.open_seats()]
    await request.reply.private(open_games(seats, request.interaction.guild_id))
