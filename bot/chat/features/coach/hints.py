"""Hints, and leaving an answer about a game to go back to the hand."""

from bot.buttons import coach as taps
from bot.chat.request import Feature, Request
from bot.render.coach.advice import (
    ask_before_hint,
    forced_screen,
    hint_screen,
)
from engine.coach.advice import is_forced

feature = Feature()


@feature.button
async def hint(request: Request, tap: taps.AskHint | taps.AcceptHint | taps.AskHintFigures) -> None:
    table, seat = await request.seat(tap.game)
    view = table.view_for_hint(seat, tap.prompt)
    if is_forced(view):
        screen = forced_screen(view)
    elif table.scene().hinted or isinstance(tap, taps.AcceptHint):
        why = await request.coach.hint(table, seat, tap.prompt)
        screen = hint_screen(tap.game, why, with_figures=isinstance(tap, taps.AskHintFigures))
    else:
        screen = ask_before_hint(tap.game, tap.prompt)
    await request.aside(screen, from_aside=isinstance(tap, taps.AcceptHint | taps.AskHintFigures))


@feature.button
async def close_answer(request: Request, _: taps.CloseAnswer) -> None:
    await request.services.asides.close(request.reply)


@feature.button
async def back_to_hand(request: Request, tap: taps.BackToHand) -> None:
    """In the DM, the hand is just above. Anywhere else, others may have written since, so it comes again."""
    table, seat = await request.seat(tap.game)
    await request.reply.acknowledge()
    if not table.result:
        publisher = request.seat_publisher(table, seat)
        if request.here.shared or not await publisher.has_dm():
            await publisher.open(request.reply)
    await request.services.asides.close(request.reply)
