"""Going over a finished game: its review or replay, sharing it, and its file."""

from discord import app_commands

from bot.buttons import coach as taps
from bot.chat.features.coach.lookup import decisions_for, finished_seat, witnessed
from bot.chat.request import Feature, Request
from bot.model.coach import (
    CoachRefusal,
    ReviewSharedLately,
)
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.coach import review as screens
from bot.render.coach.review import review_screen, shared_review
from bot.render.screen import File, Screen
from engine.coach.review import reviewable
from engine.notation import write_game

feature = Feature()


@feature.command("review", "Go over a finished game with the coach, or replay one that you watched")
@app_commands.describe(game="Its number (your last game by default)")
async def review(request: Request, game: app_commands.Range[int, 1] | None = None) -> None:
    if game:
        await open_review(request, taps.OpenReview(game))
        return
    waiting: Table | None = None
    screen: Screen | None = None
    for game_id in await request.store.games.latest_finished(request.user_id):
        table = await request.room.table(game_id)
        if not table.sealed:
            screen = await _review_or_replay(request, game_id)
            break
        waiting = waiting or table
    if waiting:
        screen = screens.until_it_opens(waiting.setup, screen)
    if screen is None:
        raise Refused(CoachRefusal.NOTHING_TO_REVIEW)
    await request.reply.private(screen)


@feature.button
async def open_review(request: Request, tap: taps.OpenReview) -> None:
    await request.reply.private(await _review_or_replay(request, tap.game))


async def _review_or_replay(request: Request, game_id: int) -> Screen:
    """Whoever can have no review of the game gets its replay."""
    table, seat = await witnessed(request, game_id)
    if seat is not None and reviewable(table.result):
        return await _review(request, game_id)
    first = screens.deal_screen(table.scene(), 1, seat)
    return first if seat is None else screens.in_place_of_review(first)


@feature.button
async def back_to_review(request: Request, tap: taps.BackToReview) -> None:
    await request.reply.update(await _review(request, tap.game))


@feature.button
async def open_replay(request: Request, tap: taps.OpenReplay) -> None:
    table, seat = await witnessed(request, tap.game)
    decisions = None
    if seat is not None and reviewable(table.result):
        decisions = (await request.coach.review(table)).of(seat)
    await request.show_page(tap, screens.deal_screen(table.scene(), tap.page + 1, seat, decisions))


@feature.button
async def show_decision(request: Request, tap: taps.ShowDecision) -> None:
    table, decisions = await decisions_for(request, tap)
    why = await request.coach.explain_decision(table, decisions[tap.number])
    await request.reply.update(screens.decision_screen(table.scene(), decisions, tap.number, why))


@feature.button
async def share(request: Request, tap: taps.ShareReview) -> None:
    table, seat = await finished_seat(request, tap.game)
    request.check_may_share()
    found = await request.coach.review(table)
    reasons = [await request.coach.explain_decision(table, each) for each in found.costliest(seat)]
    here = table.scene().was_shown_in(request.here.channel_id)
    screen = await request.drawn(shared_review(table.scene(), found, seat, reasons, replayable=here))
    if again_at := request.coach.shares.take(request.room.now(), request.user_id):
        raise Refused(ReviewSharedLately(round(again_at)))
    if not await request.reply.public(screen):
        request.coach.shares.give_back(request.user_id)


@feature.button
async def game_file(request: Request, tap: taps.GetGameFile) -> None:
    table, seat = await finished_seat(request, tap.game)
    file = File(f"game-{table.id}.crib", write_game(table.record.game).encode())
    await request.reply.private(
        Screen(f"Game {table.id}, written down. You are seat {'ABCD'[seat]}.", file=file)
    )


async def _review(request: Request, game_id: int) -> Screen:
    table, seat = await finished_seat(request, game_id)
    found = await request.coach.review_for(table, request.user_id)
    habit = await request.coach.habit(request.user_id)
    return await request.drawn(review_screen(table.scene(), found, seat, habit, may_share=request.may_speak))
