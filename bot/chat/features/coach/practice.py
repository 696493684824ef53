"""Drills in counting and in throwing."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.buttons.coach import AnswerCountDrill, AnswerThrowDrill, AskCountDrill, AskThrowDrill
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import CoachRefusal, Drill
from bot.model.refusal import Refused
from bot.render.coach import practice as drills
from engine.coach.advice import rank_throws
from engine.coach.drills import CLOSE_ENOUGH, count_drill, throw_drill
from engine.scoring import count_hand

feature = Feature()


@feature.command("practice", "Quick drills in counting and throwing")
@app_commands.describe(drill="What to practise (counting by default)")
async def practice(request: Request, drill: Literal["count", "throw"] = "count") -> None:
    question = drills.count_question if drill == drills.COUNT else drills.throw_question
    await request.reply.private(question(await request.coach.drill(request.user_id, drill), request.faces))


@feature.button
async def ask_count(request: Request, tap: AskCountDrill) -> None:
    drill = await request.coach.drill(request.user_id, drills.COUNT)
    await request.reply.update(drills.count_question(drill, request.faces, tap.keys_from))


@feature.button
async def ask_throw(request: Request, tap: AskThrowDrill) -> None:
    drill = await request.coach.drill(request.user_id, drills.THROW)
    picked = tap.picked if tap.question == drill.question else ()
    await request.reply.update(drills.throw_question(drill, request.faces, picked))


@feature.button
async def mark_count(request: Request, tap: AnswerCountDrill) -> None:
    asked, said = await _asked(request, tap.question, drills.COUNT), tap.total
    hand, starter, crib = count_drill(asked.question)
    right = said == count_hand(hand, starter, crib=crib).total
    after = await request.coach.mark_drill(request.user_id, asked, right=right)
    await request.reply.update(drills.count_answer(asked, after, said, request.faces))


@feature.button
async def mark_throw(request: Request, tap: AnswerThrowDrill) -> None:
    asked = await _asked(request, tap.question, drills.THROW)
    hand, dealing = throw_drill(asked.question)
    options = await request.room.workers.run(partial(rank_throws, hand, dealing=dealing))
    chosen = next((option for option in options if set(option.cards) == set(tap.cards)), None)
    if chosen is None:
        raise Refused(CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(
        request.user_id, asked, right=options[0].points - chosen.points <= CLOSE_ENOUGH
    )
    await request.reply.update(drills.throw_answer(asked, after, options, chosen, request.faces))


async def _asked(request: Request, question: int, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != question:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill
