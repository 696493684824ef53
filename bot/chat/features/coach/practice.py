"""Counting any hand, weighing any throw, practice, and the rules."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat.features.details import cards_in, number_named
from bot.chat.request import Command, Request, TapHandler, served
from bot.model.coach import CoachRefusal, Drill, NotCards, UnknownTopic, WrongCardCount
from bot.model.refusal import Refused
from bot.render.coach import practice as drills
from bot.render.coach.advice import counted_out, discard_screen
from bot.render.coach.rules import find_topics, lesson_screen, topic_screen
from bot.render.screen import lines
from bot.render.taps import Tap, Verb
from engine.cards import Cards, parse_cards
from engine.coach.advice import rank_throws
from engine.coach.drills import CLOSE_ENOUGH, count_drill, throw_drill
from engine.errors import BadCards
from engine.scoring import count_hand

Typed = app_commands.Range[str, 1, 200]
Score = app_commands.Range[int, 0, 120]
MOST_CHOICES = 25


@app_commands.command(description="Count any hand, spelled out")
@app_commands.describe(
    cards="Four cards and then the starter, like 5h 5c 5d js 5s", crib="Count it as a crib"
)
@served
async def count(request: Request, cards: Typed, crib: bool = False) -> None:
    read = _read(cards, counting=True)
    await request.coach.check_not_in_play(request.user_id, read, counting=True)
    await request.reply.private(lines(*counted_out(read[:4], read[4], request.faces, crib=crib)))


@app_commands.command(description="Rank all 15 throws from a hand")
@app_commands.rename(my_score="my-score", their_score="their-score")
@app_commands.describe(
    cards="Six cards, like 2c 2d 3h 6s 7d 9h",
    crib="Whose crib it is",
    my_score="Give both scores to see win chances",
    their_score="Give both scores to see win chances",
)
@served
async def discard(
    request: Request,
    cards: Typed,
    crib: Literal["mine", "theirs"],
    my_score: Score | None = None,
    their_score: Score | None = None,
) -> None:
    hand, dealing = _read(cards, counting=False), crib == "mine"
    if (my_score is None) != (their_score is None):
        raise Refused(CoachRefusal.ONE_SCORE)
    scores = None if my_score is None or their_score is None else (my_score, their_score)
    await request.coach.check_not_in_play(request.user_id, hand, counting=False)
    think = request.room.workers.run_expert if scores else request.room.workers.run
    options = await think(partial(rank_throws, tuple(sorted(hand)), dealing=dealing, scores=scores))
    await request.reply.private(discard_screen(hand, options, request.faces, dealing=dealing, scores=scores))


def _read(typed: str, *, counting: bool) -> Cards:
    try:
        cards = parse_cards(typed, suits_optional=True)
    except BadCards as error:
        raise Refused(NotCards(error)) from None
    if len(cards) != (5 if counting else 6):
        raise Refused(WrongCardCount(len(cards), counting))
    return cards


@app_commands.command(description="Quick drills in counting and throwing")
@app_commands.describe(drill="What to practise (counting by default)")
@served
async def practice(request: Request, drill: Literal["count", "throw"] = "count") -> None:
    question = drills.count_question if drill == drills.COUNT else drills.throw_question
    await request.reply.private(question(await request.coach.drill(request.user_id, drill), request.faces))


async def ask_count(request: Request, tap: Tap) -> None:
    drill = await request.coach.drill(request.user_id, drills.COUNT)
    await request.reply.update(drills.count_question(drill, request.faces, tap.prompt))


async def ask_throw(request: Request, tap: Tap) -> None:
    drill = await request.coach.drill(request.user_id, drills.THROW)
    picked = cards_in(tap) if tap.subject == drill.question else ()
    await request.reply.update(drills.throw_question(drill, request.faces, picked))


async def mark_count(request: Request, tap: Tap) -> None:
    asked, said = await _asked(request, tap, drills.COUNT), number_named(tap)
    hand, starter, crib = count_drill(asked.question)
    right = said == count_hand(hand, starter, crib=crib).total
    after = await request.coach.mark_drill(request.user_id, asked, right=right)
    await request.reply.update(drills.count_answer(asked, after, said, request.faces))


async def mark_throw(request: Request, tap: Tap) -> None:
    asked = await _asked(request, tap, drills.THROW)
    hand, dealing = throw_drill(asked.question)
    options = await request.room.workers.run(partial(rank_throws, hand, dealing=dealing))
    chosen = next((option for option in options if set(option.cards) == set(cards_in(tap))), None)
    if chosen is None:
        raise Refused(CoachRefusal.NOT_PICKED)
    after = await request.coach.mark_drill(
        request.user_id, asked, right=options[0].points - chosen.points <= CLOSE_ENOUGH
    )
    await request.reply.update(drills.throw_answer(asked, after, options, chosen, request.faces))


async def _asked(request: Request, tap: Tap, kind: str) -> Drill:
    drill = await request.coach.drill(request.user_id, kind)
    if drill.question != tap.subject:
        raise Refused(CoachRefusal.OUTDATED_QUESTION)
    return drill


async def _suggest_topics(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=topic.name, value=topic.name) for topic in find_topics(typed)[:MOST_CHOICES]
    ]


@app_commands.command(description="Learn to play, or look up any term")
@app_commands.describe(topic="Leave this out for a first lesson")
@app_commands.autocomplete(topic=_suggest_topics)
@served
async def rules(request: Request, topic: Typed | None = None) -> None:
    if topic is None:
        await request.reply.private(lesson_screen(0, request.faces))
    elif found := find_topics(topic):
        await request.reply.private(topic_screen(found[0], request.faces))
    else:
        raise Refused(UnknownTopic(topic))


async def turn_page(request: Request, tap: Tap) -> None:
    await request.reply.update(lesson_screen(tap.prompt, request.faces))


COMMANDS: list[Command] = [count, discard, practice, rules]
TAPS: dict[Verb, TapHandler] = {
    Verb.COUNT_DRILL: ask_count,
    Verb.THROW_DRILL: ask_throw,
    Verb.COUNT_ANSWER: mark_count,
    Verb.THROW_ANSWER: mark_throw,
    Verb.LESSON: turn_page,
}
