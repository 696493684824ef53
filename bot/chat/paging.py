"""Answering a tap that opens a long list, or turns its page."""

from bot.buttons.codec import ListTap
from bot.chat.request import Request
from bot.render.screen import Screen


async def show_page(request: Request, tap: ListTap, page: Screen) -> None:
    answer = request.reply.update if tap.turns else request.reply.private
    await answer(await request.drawn(page))
