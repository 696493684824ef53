"""Learn: one guided deal, played by tapping."""

from bot.buttons.learn import LearnOn, LearnToThrow
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.refusal import Refused, RequestRefusal
from bot.render.coach.learn import has_reached, step_screen, throw_screen
from engine.coach.guided import guided_deal
from engine.errors import CribbageError

feature = Feature()


async def open_guided_deal(request: Request) -> None:
    await request.reply.private(throw_screen(guided_deal(), ()))


@feature.button
async def pick(request: Request, tap: LearnToThrow) -> None:
    view = guided_deal()
    picked = tuple(card for card in tap.picked if card in view.hand)
    await request.reply.update(throw_screen(view, picked))


@feature.button
async def go_on(request: Request, tap: LearnOn) -> None:
    try:
        view = guided_deal(tap.moves)
    except CribbageError:
        raise Refused(RequestRefusal.OUTDATED_BUTTON) from None
    if not has_reached(view, tap.step):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(await request.drawn(step_screen(view, tap.step)))
