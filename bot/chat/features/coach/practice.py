"""Drills: counting, throwing, pegging, the endgame and a player's own mistakes."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.buttons.coach import (
    AnswerCountDrill,
    AnswerPuzzle,
    AnswerThrowDrill,
    AskCountDrill,
    AskPuzzle,
    AskThrowDrill,
)
from bot.buttons.help import OpenPractice
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import CoachRefusal, Drill, PuzzleKind
from bot.model.refusal import Refused
from bot.render.coach import practice as drills
from bot.render.coach import puzzles
from bot.render.coach.puzzles import COUNT, THROW
from engine.coach.advice import rank_throws, view_to_throw
from engine.coach.drills import Puzzle, count_drill, throw_drill
from engine.scoring import count_hand

feature = Feature()


@feature.command("practice", "Quick drills: counting, throwing, pegging, the endgame and your own mistakes")
@app_commands.describe(drill="What to practise (counting by default)")
async def practice(
    request: Request, drill: Literal["count", "throw", "pegging", "endgame", "mistakes"] = "count"
) -> None:
    if drill not in (COUNT, THROW):
        asked, standing = await request.coach.question(request.user_id, PuzzleKind(drill))
        await request.reply.private(puzzles.puzzle_question(asked, standing))
        return
    question = drills.count_question if drill == COUNT else drills.throw_question
    await request.reply.private(question(await request.coach.drill(request.user_id, drill)))


@feature.button
async def open_practice(request: Request, _: OpenPractice) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.private(drills.count_question(drill))


@feature.button
async def ask_count(request: Request, tap: AskCountDrill) -> None:
    drill = await request.coach.drill(request.user_id, COUNT)
    await request.reply.update(drills.count_question(drill, tap.keys_from))


@feature.button
async def ask_throw(request: Request, tap: AskThrowDrill) -> None:
    drill = await request.coach.drill(request.user_id, THROW)
    picked = tap.picked if tap.question == drill.question else ()
    await request.reply.update(drills.throw_question(drill, picked))


@feature.button
async def mark_count(request: Request, tap: AnswerCountDrill) -> None:
    asked, said = await _asked(request, tap.question, COUNT), tap.total
    hand, starter, crib = count_drill(asked.question)
    right = said == count_hand(hand, starter, crib=crib).total
    after = await request.coach.mark_drill(request.user_id, asked, right=right)
    await request.reply.update(drills.count_answer(asked, after, said))


@feature.button
async def mark_throw(request: Request, tap: AnswerThrowDrill) -> None:
    asked = await _asked(request, tap.question, THROW)
    hand, dealing = throw_drill(asked.question)
    options = await request.room.workers.run(partial(rank_throws, hand, dealing=dealing))
    puzzle = Puzzle(view_to_throw(hand, dealing=dealing), tuple(options))
    if (chosen := puzzle.option(tap.cards)) is None:
        raise Refused(CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(request.user_id, asked, right=puzzle.mark(chosen).sound)
    await request.reply.update(drills.throw_answer(after, puzzle, chosen))


@feature.button
async def ask_puzzle(request: Request, tap: AskPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    picked = tap.picked if tap.question == asked.id else ()
    await request.reply.update(puzzles.puzzle_question(asked, standing, picked))


@feature.button
async def mark_puzzle(request: Request, tap: AnswerPuzzle) -> None:
    asked, standing = await request.coach.question(request.user_id, tap.kind)
    chosen = asked.puzzle.option(tap.cards)
    if asked.id != tap.question or chosen is None:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    right = asked.puzzle.mark(chosen).sound
    after = await request.coach.mark_question(request.user_id, asked, standing, right=right)
    await request.reply.update(puzzles.puzzle_answer(asked, after, chosen))


async def _asked(request: Request, question: int, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != question:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill
