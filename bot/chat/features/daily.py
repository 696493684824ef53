"""The daily game."""

from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.play.daily import PLAYER
from bot.render.daily import played_today

feature = Feature()


@feature.command("daily", "Today's game against the expert, with the same cards for everyone")
async def daily(request: Request) -> None:
    table, new = await request.services.daily.take_up(request.player, await request.venue())
    if new:
        await request.publishers.open_game(table, request.reply)
    elif table.result is None:
        await request.seat_publisher(table, PLAYER).open(request.reply)
    else:
        await request.reply.private(played_today(table.setup, await request.services.daily.placing(table)))
