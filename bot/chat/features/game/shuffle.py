"""Checking a game's shuffle."""

from bot.buttons.game import CheckShuffle
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.game.shuffle import shuffle_screen

feature = Feature()


@feature.button
async def check(request: Request, tap: CheckShuffle) -> None:
    await request.reply.private(shuffle_screen((await request.room.table(tap.game)).scene()))
