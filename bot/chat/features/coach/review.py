"""Reviews of finished games, and their written records."""

from discord import app_commands

from bot.buttons.coach import AnswerMistake, BackToReview, GetGameFile, OpenReview, RetryMistake
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import CoachRefusal, NotOpenYet
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.coach import review as screens
from bot.render.screen import Screen, TextFile
from engine.coach.review import Decision, view_of
from engine.notation import write_game
from engine.views import SeatView

feature = Feature()


@feature.command("review", "Go over a finished game with the coach")
@app_commands.describe(game="Its number (your last game by default)")
async def review(request: Request, game: app_commands.Range[int, 1] | None = None) -> None:
    game_id = game or await request.store.games.last_finished(request.user_id)
    if game_id is None:
        raise Refused(CoachRefusal.NOTHING_TO_REVIEW)
    await open_review(request, OpenReview(game_id))


@feature.button
async def open_review(request: Request, tap: OpenReview) -> None:
    await request.reply.private(await _review(request, tap.game))


@feature.button
async def back_to_review(request: Request, tap: BackToReview) -> None:
    await request.reply.update(await _review(request, tap.game))


@feature.button
async def retry(request: Request, tap: RetryMistake) -> None:
    table, _, view = await _mistake(request, tap)
    picked = tuple(card for card in tap.picked if card in view.hand)
    await request.reply.update(screens.retry_screen(table.scene(), tap.mistake, view, request.faces, picked))


@feature.button
async def answer(request: Request, tap: AnswerMistake) -> None:
    table, decision, view = await _mistake(request, tap)
    tried = next((option for option in decision.options if set(option.cards) == set(tap.tried)), None)
    await request.reply.update(screens.answer_screen(table.scene(), decision, view, request.faces, tried))


@feature.button
async def game_file(request: Request, tap: GetGameFile) -> None:
    table, seat = await _finished(request, tap.game)
    file = TextFile(f"game-{table.id}.crib", write_game(table.record.game))
    await request.reply.private(
        Screen(f"Game {table.id}, written down. You are seat {'ABCD'[seat]}.", file=file)
    )


async def _review(request: Request, game_id: int) -> Screen:
    table, seat = await _finished(request, game_id)
    return await request.drawn(screens.review_screen(table.scene(), await request.coach.review(table), seat))


async def _finished(request: Request, game_id: int) -> tuple[Table, int]:
    table, seat = await request.seat(game_id)
    if table.result is None:
        raise Refused(CoachRefusal.STILL_PLAYING)
    if table.sealed:
        raise Refused(NotOpenYet(table.setup))
    return table, seat


async def _mistake(request: Request, tap: RetryMistake | AnswerMistake) -> tuple[Table, Decision, SeatView]:
    table, seat = await _finished(request, tap.game)
    costliest = (await request.coach.review(table)).costliest(seat)
    if tap.mistake >= len(costliest):
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, costliest[tap.mistake], view_of(table.record.game, costliest[tap.mistake])
