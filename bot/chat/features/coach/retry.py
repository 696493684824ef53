"""Trying a costly choice again, and the figures behind any choice in a review."""

from bot.buttons import coach as taps
from bot.chat.features.coach.lookup import decisions_for, tried_option
from bot.chat.request import Feature, Request
from bot.model.coach import (
    CoachRefusal,
)
from bot.model.refusal import Refused
from bot.play.game.table import Table
from bot.render.coach import review as screens
from bot.render.coach.advice import (
    figures_screen,
)
from bot.render.coach.review import retries
from bot.render.screen import Screen
from engine.coach.drills import Puzzle
from engine.coach.review import view_of
from engine.computer.option import Option

feature = Feature()


@feature.button
async def retry(request: Request, tap: taps.RetryDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    await request.reply.update(screens.retry_screen(table.scene(), tap.number, puzzle, tap.picked))


@feature.button
async def answer(request: Request, tap: taps.AnswerDecision) -> None:
    table, puzzle = await _puzzle(request, tap)
    tried = tried_option(puzzle, tap.tried, CoachRefusal.OUTDATED_REVIEW) if tap.tried else None
    if tried and not puzzle.mark(tried).sound:
        missed = await request.coach.explain_try(puzzle, tried)
        screen = screens.retry_screen(table.scene(), tap.number, puzzle, missed=missed)
    else:
        screen = await _answered(request, table, tap.number, puzzle, tried)
    await request.reply.update(screen)


@feature.button
async def decision_figures(request: Request, tap: taps.AskDecisionFigures) -> None:
    if tap.tried:
        _, puzzle = await _puzzle(request, tap)
        why = await request.coach.explain_try(
            puzzle, tried_option(puzzle, tap.tried, CoachRefusal.OUTDATED_REVIEW)
        )
    else:
        table, decisions = await decisions_for(request, tap)
        why = await request.coach.explain_decision(table, decisions[tap.number])
    await request.aside(figures_screen(why))


async def _answered(
    request: Request, table: Table, number: int, puzzle: Puzzle, tried: Option | None
) -> Screen:
    scene, seat, found = table.scene(), table.seat_of(request.user_id), await request.coach.review(table)
    decision = found.of(seat)[number]
    why = await request.coach.explain_decision(table, decision)
    near = await request.coach.explain_near_miss(puzzle, tried) if tried else None
    onward = retries(scene, found, seat, after=decision)
    return screens.answer_screen(scene, number, puzzle.mark(tried) if tried else None, why, onward, near)


async def _puzzle(request: Request, tap: taps.DecisionTap) -> tuple[Table, Puzzle]:
    table, decisions = await decisions_for(request, tap)
    decision = decisions[tap.number]
    if not decision.options:
        raise Refused(CoachRefusal.OUTDATED_REVIEW)
    return table, Puzzle(view_of(table.record.game, decision), decision.options, decision.chosen)
