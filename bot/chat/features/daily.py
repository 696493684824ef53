"""The daily game."""

from bot.buttons.help import PlayDaily
from bot.chat.features.game.starting import open_here
from bot.chat.request import Feature, Request
from bot.play.daily import PLAYER
from bot.play.game.table import Table
from bot.render.daily import played_today, still_open

feature = Feature()


@feature.command("daily", "Today's game against the expert, with the same cards for everyone")
async def daily(request: Request) -> None:
    table, new = await request.daily.take_up(request.player, await request.venue())
    await (request.publishers.open_game(table, request.reply) if new else _return_to(request, table))
    await _mention_earlier_days(request)


@feature.button
async def play(request: Request, _: PlayDaily) -> None:
    request.count_as_command()
    table, new = await request.daily.take_up(request.player, await request.venue())
    await (open_here if new else _return_to)(request, table)
    await _mention_earlier_days(request)


async def _return_to(request: Request, table: Table) -> None:
    if table.result is None:
        await request.seat_publisher(table, PLAYER).open(request.reply)
    else:
        placing = await request.daily.placing(table)
        await request.reply.private(played_today(table.setup, placing, request.guild_id))


async def _mention_earlier_days(request: Request) -> None:
    if dailies := await request.daily.left_open(request.user_id):
        await request.reply.private(still_open(dailies))
