"""Reviews and replays of finished games, and their written records."""

from discord import app_commands

from bot.buttons import coach as taps
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import CoachRefusal, NotOpenYet, ReviewSharedLately
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.coach import review as screens
from bot.render.coach.review import retries, review_screen, shared_review, with_accuracy
from bot.render.screen import File, Screen
from engine.coach.drills import Puzzle
from engine.coach.review import Decision, reviewable, view_of
from engine.computer.option import Option
from engine.notation import write_game

CHARTED_GAMES = 50

feature = Feature()


@feature.command("review", "Go over a finished game with the coach, or replay one that you watched")
@app_commands.describe(game="Its number (your last game by default)")
async def review(request: Request, game: app_commands.Range[int, 1] | None = None) -> None:
    game_id = game or await request.store.games.last_finished(request.user_id)
    if game_id is None:
        raise Refused(CoachRefusal.NOTHING_TO_REVIEW)
    await open_review(request, taps.OpenReview(game_id))


@feature.button
async def open_review(request: Request, tap: taps.OpenReview) -> None:
    """Whoever can have no review of the game gets its replay."""
    table, seat = await _witnessed(request, tap.game)
    if seat is not None and _has_review(table):
        await request.reply.private(await _review(request, tap.game))
    else:
        first = screens.deal_screen(table.scene(), 1, seat)
        await request.reply.private(first if seat is None else screens.in_place_of_review(first))


@feature.button
async def back_to_review(request: Request, tap: taps.BackToReview) -> None:
    await request.reply.update(await _review(request, tap.game))


@feature.button
async def open_replay(request: Request, tap: taps.OpenReplay) -> None:
    table, seat = await _witnessed(request, tap.game)
    decisions = None
    if seat is not None and _has_review(table):
        decisions = (await request.coach.review(table)).of(seat)
    await request.show_page(tap, screens.deal_screen(table.scene(), tap.page + 1, seat, decisions))


@feature.button
async def show_decision(request: Request, tap: taps.ShowDecision) -> None:
    table, decisions = await _decisions(request, tap)
    view = view_of(table.record.game, decisions[tap.number])
    await request.reply.update(screens.decision_screen(table.scene(), decisions, tap.number, view))


@feature.button
async def retry(request: Request, tap: taps.RetryDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    await request.reply.update(screens.retry_screen(table.scene(), tap.number, puzzle, tap.picked))


@feature.button
async def answer(request: Request, tap: taps.AnswerDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    if (tried := puzzle.option(tap.tried)) is None:
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    if puzzle.mark(tried).sound:
        screen = await _answered(request, table, tap.number, puzzle, tried)
    else:
        screen = screens.retry_screen(table.scene(), tap.number, puzzle, missed=tried)
    await request.reply.update(screen)


@feature.button
async def share(request: Request, tap: taps.ShareReview) -> None:
    table, seat = await _finished(request, tap.game)
    request.check_may_share()
    found = await request.coach.review(table)
    reasons = [each.explained(view_of(table.record.game, each)) for each in found.costliest(seat)]
    here = table.scene().was_shown_in(request.here.channel_id)
    screen = await request.drawn(shared_review(table.scene(), found, seat, reasons, replayable=here))
    if again_at := request.coach.shares.take(request.room.now(), request.user_id):
        raise Refused(ReviewSharedLately(round(again_at)))
    if not await request.reply.public(screen):
        request.coach.shares.give_back(request.user_id)


@feature.button
async def game_file(request: Request, tap: taps.GetGameFile) -> None:
    table, seat = await _finished(request, tap.game)
    file = File(f"game-{table.id}.crib", write_game(table.record.game).encode())
    await request.reply.private(
        Screen(f"Game {table.id}, written down. You are seat {'ABCD'[seat]}.", file=file)
    )


async def with_own_accuracy(request: Request, card: Screen, user_id: int, kind: str) -> Screen:
    """Reviews are private, so a card has its accuracy only when its own player asks for it."""
    if user_id != request.user_id:
        return card
    return with_accuracy(card, await request.store.coaching.accuracies(user_id, kind, CHARTED_GAMES))


async def _review(request: Request, game_id: int) -> Screen:
    table, seat = await _finished(request, game_id)
    found = await request.coach.review_for(table, request.user_id)
    return await request.drawn(review_screen(table.scene(), found, seat, may_share=request.may_speak))


async def _answered(request: Request, table: Table, number: int, puzzle: Puzzle, tried: Option) -> Screen:
    scene, seat, found = table.scene(), table.seat_of(request.user_id), await request.coach.review(table)
    decision = found.of(seat)[number]
    left = retries(scene, found, seat, after=decision)
    return screens.answer_screen(scene, number, decision, puzzle, tried, left)


def _has_review(table: Table) -> bool:
    return (
        reviewable(table.setup.terms.rules) and table.result is not None and table.result.winner is not None
    )


async def _witnessed(request: Request, game_id: int) -> tuple[Table, int | None]:
    """A finished game that the asker played in or could have watched, and any seat of theirs."""
    table = await request.room.table(game_id)
    seat = table.setup.people.get(request.user_id)
    if seat is None and not table.scene().was_shown_in(request.here.channel_id):
        raise Refused(CoachRefusal.NOT_A_WITNESS)
    _check_open_to_see(table)
    return table, seat


async def _finished(request: Request, game_id: int) -> tuple[Table, int]:
    table, seat = await request.seat(game_id)
    _check_open_to_see(table)
    return table, seat


def _check_open_to_see(table: Table) -> None:
    if table.result is None:
        raise Refused(CoachRefusal.STILL_PLAYING)
    if table.sealed:
        raise Refused(NotOpenYet(table.setup))


async def _decisions(request: Request, tap: taps.DecisionTap) -> tuple[Table, list[Decision]]:
    table, seat = await _finished(request, tap.game)
    decisions = (await request.coach.review(table)).of(seat)
    if tap.number >= len(decisions):
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, decisions


async def _puzzle(request: Request, tap: taps.DecisionTap) -> tuple[Table, Puzzle]:
    table, decisions = await _decisions(request, tap)
    decision = decisions[tap.number]
    if not decision.options:
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, Puzzle(view_of(table.record.game, decision), decision.options)
