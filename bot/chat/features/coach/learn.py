"""Learning the game: the lesson, the guided deal and the glossary."""

import discord
from discord import app_commands

from bot.buttons import coach as taps
from bot.buttons.help import OpenLesson
from bot.chat.request import Feature, Request
from bot.model.coach import (
    UnknownTopic,
)
from bot.model.refusal import Refused, RequestRefusal
from bot.render.coach.learn import has_reached, step_screen, throw_screen
from bot.render.coach.rules import (
    asks_how_to_play,
    find_topics,
    lesson_screen,
    look_up,
    nearest_screen,
    topic_screen,
)
from bot.render.screen import Screen
from engine.coach.guided import guided_deal
from engine.errors import CribbageError

MOST_CHOICES = 25

feature = Feature()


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
    await request.show_pick(throw_screen(view, picked))


@feature.button
async def go_on(request: Request, tap: taps.LearnOn) -> None:
    try:
        view = guided_deal(tap.moves)
    except CribbageError:
        raise Refused(RequestRefusal.OUTDATED_BUTTON) from None
    if not has_reached(view, tap.step):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(step_screen(view, tap.step))
