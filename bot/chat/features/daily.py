"""The daily game."""

from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.daily import DailyRefusal
from bot.model.refusal import Refused
from bot.play.daily import PLAYER
from bot.render.daily import sealed, standing
from bot.render.screen import lines

feature = Feature()


@feature.command("daily", "Today's game against the expert, with the same cards for everyone")
async def daily(request: Request) -> None:
    table, new = await request.services.daily.take_up(request.player, request.venue())
    if new:
        await request.publisher.open_game(table, request.reply)
    elif table.result is None:
        await request.publisher.hand(table, PLAYER, request.reply).open(request.reply)
    elif table.record.placing is None:
        raise Refused(DailyRefusal.TRIED)
    else:
        placing, scene = await request.services.daily.placed_now(table, table.record.placing), table.scene()
        await request.reply.private(
            lines(
                "You have played today's daily.",
                *standing(scene, placing),
                f"-# {sealed(scene.setup.terms.opens_at)}",
            )
        )
