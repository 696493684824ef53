"""A first lesson, and looking up any term."""

import discord
from discord import app_commands

from bot.buttons.coach import TurnLesson
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import UnknownTopic
from bot.model.refusal import Refused
from bot.render.coach.lookup import asks_how_to_play, find_topics, look_up
from bot.render.coach.rules import lesson_screen, nearest_screen, topic_screen
from bot.render.screen import Screen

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
async def turn_page(request: Request, tap: TurnLesson) -> None:
    await request.reply.update(lesson_screen(tap.page))
