"""Help."""

from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.render.help import HELP

feature = Feature()


@feature.command("help", "The commands, and how a game goes")
async def help_page(request: Request) -> None:
    await request.reply.private(HELP)
