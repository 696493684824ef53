"""The drills: asking each question, and marking its answer."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.buttons import coach as taps
from bot.buttons.help import OpenPractice
from bot.chat.features.coach.lookup import tried_option
from bot.chat.request import Feature, Request
from bot.model.coach import (
    CoachRefusal,
    Drill,
    PuzzleKind,
)
from bot.model.refusal import Refused
from bot.render.coach import practice as drills
from bot.render.coach.advice import (
    figures_screen,
)
from bot.render.coach.practice import COUNT, THROW
from engine.coach.drills import count_drill, throw_puzzle
from engine.scoring import count_hand

feature = Feature()


@feature.command("practice", "Quick drills: counting, throwing, pegging, the endgame and your own mistakes")
@app_commands.describe(drill="What to practise (counting by default)")
async def practice(
    request: Request, drill: Literal["count", "throw", "pegging", "endgame", "mistakes", "habit"] = "count"
) -> None:
    if drill not in (COUNT, THROW):
        asked, standing = await request.coach.question(request.user_id, PuzzleKind(drill))
        await request.reply.private(drills.puzzle_question(asked, standing))
        return
    question = drills.count_question if drill == COUNT else drills.throw_question
    await request.reply.private(question(await request.coach.drill(request.user_id, drill)))


@feature.button
async def open_practice(request: Request, _: OpenPractice) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.private(drills.count_question(drill))


@feature.button
async def ask_count(request: Request, tap: taps.AskCountDrill) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.update(drills.count_question(drill, tap.keys_from))


@feature.button
async def ask_throw(request: Request, tap: taps.AskThrowDrill) -> None:
    drill = await request.coach.drill(request.user_id, THROW)
    picked = tap.picked if tap.question == drill.question else ()
    await request.reply.update(drills.throw_question(drill, picked))


@feature.button
async def mark_count(request: Request, tap: taps.AnswerCountDrill) -> None:
    asked, said = await _asked(request, tap.question, COUNT), tap.total
    hand, starter, crib = count_drill(asked.question)
    right = said == count_hand(hand, starter, crib=crib).total
    after = await request.coach.mark_drill(request.user_id, asked, right=right)
    await request.reply.update(drills.count_answer(asked, after, said))


@feature.button
async def mark_throw(request: Request, tap: taps.AnswerThrowDrill) -> None:
    asked = await _asked(request, tap.question, THROW)
    puzzle = await request.room.workers.run(partial(throw_puzzle, asked.question))
    chosen = tried_option(puzzle, tap.cards, CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(request.user_id, asked, right=puzzle.mark(chosen).sound)
    await request.reply.update(drills.throw_answer(asked, after, puzzle, chosen))


@feature.button
async def drill_figures(request: Request, tap: taps.AskThrowFigures | taps.AskPuzzleFigures) -> None:
    if isinstance(tap, taps.AskThrowFigures):
        puzzle = await request.room.workers.run(partial(throw_puzzle, tap.question))
    else:
        puzzle = await request.coach.puzzle(tap.kind, tap.question)
    tried = tried_option(puzzle, tap.tried, CoachRefusal.OUTDATED_QUESTION)
    await request.aside(figures_screen(await request.coach.explain_try(puzzle, tried)))


@feature.button
async def ask_puzzle(request: Request, tap: taps.AskPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    picked = tap.picked if tap.question == asked.id else ()
    await request.reply.update(drills.puzzle_question(asked, standing, picked))


@feature.button
async def mark_puzzle(request: Request, tap: taps.AnswerPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    chosen = asked.puzzle.option(tap.cards)
    if asked.id != tap.question or chosen is None:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    right = asked.puzzle.mark(chosen).sound
    why = await request.coach.explain_try(asked.puzzle, chosen)
    near = await request.coach.explain_near_miss(asked.puzzle, chosen)
    after = await request.coach.mark_question(request.user_id, asked, standing, right=right)
    await request.reply.update(drills.puzzle_answer(asked, after, chosen, why, near))


async def _asked(request: Request, question: int, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != question:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill
