"""Reviews of finished games, their written records, and hints in games with the computer."""

from discord import app_commands

from bot.chat.features.details import cards_in
from bot.chat.request import Command, Request, TapHandler, served
from bot.model.coach import CoachRefusal, NotOpenYet
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.coach import review as screens
from bot.render.coach.advice import hint_screen
from bot.render.screen import Screen, TextFile
from bot.render.taps import Tap, Verb
from engine.coach.review import Decision, view_of
from engine.notation import write_game
from engine.views import SeatView


@app_commands.command(description="Go over a finished game with the coach")
@app_commands.describe(game="Its number (your last game by default)")
@served
async def review(request: Request, game: app_commands.Range[int, 1] | None = None) -> None:
    game_id = game or await request.store.games.last_finished(request.user_id)
    if game_id is None:
        raise Refused(CoachRefusal.NOTHING_TO_REVIEW)
    await open_review(request, Tap(Verb.REVIEW, game_id))


async def open_review(request: Request, tap: Tap) -> None:
    table, seat = await _finished(request, tap)
    screen = await request.drawn(
        screens.review_screen(table.scene(), await request.coach.review(table), seat)
    )
    await (request.reply.update(screen) if tap.detail == "back" else request.reply.private(screen))


async def retry(request: Request, tap: Tap) -> None:
    table, _, view = await _mistake(request, tap)
    picked = tuple(card for card in cards_in(tap) if card in view.hand)
    await request.reply.update(screens.retry_screen(table.scene(), tap.prompt, view, request.faces, picked))


async def answer(request: Request, tap: Tap) -> None:
    table, decision, view = await _mistake(request, tap)
    tried = next((option for option in decision.options if set(option.cards) == set(cards_in(tap))), None)
    await request.reply.update(screens.answer_screen(table.scene(), decision, view, request.faces, tried))


async def game_file(request: Request, tap: Tap) -> None:
    table, seat = await _finished(request, tap)
    file = TextFile(f"game-{table.id}.crib", write_game(table.record.game))
    await request.reply.private(
        Screen(f"Game {table.id}, written down. You are seat {'ABCD'[seat]}.", file=file)
    )


async def hint(request: Request, tap: Tap) -> None:
    table, seat = await request.seat(tap)
    view, options = await request.coach.hint(table, seat, tap.prompt)
    await request.reply.private(hint_screen(view, options, request.faces))


async def _finished(request: Request, tap: Tap) -> tuple[Table, int]:
    table, seat = await request.seat(tap)
    if table.result is None:
        raise Refused(CoachRefusal.STILL_PLAYING)
    if table.sealed:
        raise Refused(NotOpenYet(table.setup.terms.opens_at))
    return table, seat


async def _mistake(request: Request, tap: Tap) -> tuple[Table, Decision, SeatView]:
    table, seat = await _finished(request, tap)
    costliest = (await request.coach.review(table)).costliest(seat)
    if tap.prompt >= len(costliest):
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, costliest[tap.prompt], view_of(table.record.game, costliest[tap.prompt])


COMMANDS: list[Command] = [review]
TAPS: dict[Verb, TapHandler] = {
    Verb.REVIEW: open_review,
    Verb.RETRY: retry,
    Verb.RETRY_ANSWER: answer,
    Verb.GAME_FILE: game_file,
    Verb.HINT: hint,
}
