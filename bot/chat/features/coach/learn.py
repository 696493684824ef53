"""Learning the game: drills, a first lesson, looking up any term, and one guided deal."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.buttons import coach as taps
from bot.buttons.help import OpenLesson, OpenPractice
from bot.chat.request import Feature, Request
from bot.model.coach import CoachRefusal, Drill, PuzzleKind, UnknownTopic
from bot.model.refusal import Refused, RequestRefusal
from bot.render.coach import practice as drills
from bot.render.coach.learn import has_reached, step_screen, throw_screen
from bot.render.coach.practice import COUNT, THROW
from bot.render.coach.rules import (
    asks_how_to_play,
    find_topics,
    lesson_screen,
    look_up,
    nearest_screen,
    topic_screen,
)
from bot.render.screen import Screen
from engine.coach.advice import rank_throws, view_to_throw
from engine.coach.drills import Puzzle, count_drill, throw_drill
from engine.coach.guided import guided_deal
from engine.errors import CribbageError
from engine.scoring import count_hand

MOST_CHOICES = 25

feature = Feature()


@feature.command("practice", "Quick drills: counting, throwing, pegging, the endgame and your own mistakes")
@app_commands.describe(drill="What to practise (counting by default)")
async def practice(
    request: Request, drill: Literal["count", "throw", "pegging", "endgame", "mistakes"] = "count"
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
    hand, dealing = throw_drill(asked.question)
    options = await request.room.workers.run(partial(rank_throws, hand, dealing=dealing))
    puzzle = Puzzle(view_to_throw(hand, dealing=dealing), tuple(options))
    if (chosen := puzzle.option(tap.cards)) is None:
        raise Refused(CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(request.user_id, asked, right=puzzle.mark(chosen).sound)
    await request.reply.update(drills.throw_answer(after, puzzle, chosen))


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
    after = await request.coach.mark_question(request.user_id, asked, standing, right=right)
    await request.reply.update(drills.puzzle_answer(asked, after, chosen))


async def _asked(request: Request, question: int, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != question:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill


async def _suggest_topics(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = [topic.name for topic in find_topics(typed)]
    if asks_how_to_play(typed):
        names.insert(0, "How to play")
    return [app_commands.Choice(name=name, value=name) for name in names[:MOST_CHOICES]]


@feature.command("rules", "Learn to play, or look up any term")
@app_commands.describe(topic="Leave this out for a first lesson")
@app_commands.autocomplete(topic=_suggest_topics)
async def rules(request: Request, topic: app_commands.Range[str, 1, 200] | None = None) -> None:
    await request.reply.private(_page_for(topic))


def _page_for(typed: str | None) -> Screen:
    if typed is None or asks_how_to_play(typed):
        return lesson_screen(0)
    meant, near = look_up(typed)
    if meant:
        return topic_screen(meant[0], meant[1:])
    if not near:
        raise Refused(UnknownTopic(typed))
    return nearest_screen(typed, near)


@feature.button
async def turn_lesson(request: Request, tap: taps.TurnLesson) -> None:
    await request.reply.update(lesson_screen(tap.page))


@feature.button
async def open_guided_deal(request: Request, _: OpenLesson) -> None:
    await request.reply.private(throw_screen(guided_deal(), ()))


@feature.button
async def pick(request: Request, tap: taps.LearnToThrow) -> None:
    view = guided_deal()
    picked = tuple(card for card in tap.picked if card in view.hand)
    await request.reply.update(throw_screen(view, picked))


@feature.button
async def go_on(request: Request, tap: taps.LearnOn) -> None:
    try:
        view = guided_deal(tap.moves)
    except CribbageError:
        raise Refused(RequestRefusal.OUTDATED_BUTTON) from None
    if not has_reached(view, tap.step):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(await request.drawn(step_screen(view, tap.step)))
