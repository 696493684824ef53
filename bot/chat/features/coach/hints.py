"""Hints, in games with the computer."""

from bot.buttons.coach import AskHint
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.coach.advice import hint_screen

feature = Feature()


@feature.button
async def hint(request: Request, tap: AskHint) -> None:
    table, seat = await request.seat(tap.game)
    view, options = await request.coach.hint(table, seat, tap.prompt)
    await request.reply.private(hint_screen(view, options, request.faces))
