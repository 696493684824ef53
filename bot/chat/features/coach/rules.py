"""A first lesson, and looking up any term."""

import discord
from discord import app_commands

from bot.buttons.coach import TurnLesson
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import UnknownTopic
from bot.model.refusal import Refused
from bot.render.coach.rules import find_topics, lesson_screen, topic_screen

MOST_CHOICES = 25

feature = Feature()


async def _suggest_topics(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=topic.name, value=topic.name) for topic in find_topics(typed)[:MOST_CHOICES]
    ]


@feature.command("rules", "Learn to play, or look up any term")
@app_commands.describe(topic="Leave this out for a first lesson")
@app_commands.autocomplete(topic=_suggest_topics)
async def rules(request: Request, topic: app_commands.Range[str, 1, 200] | None = None) -> None:
    if topic is None:
        await request.reply.private(lesson_screen(0, request.faces))
    elif found := find_topics(topic):
        await request.reply.private(topic_screen(found[0], request.faces))
    else:
        raise Refused(UnknownTopic(topic))


@feature.button
async def turn_page(request: Request, tap: TurnLesson) -> None:
    await request.reply.update(lesson_screen(tap.page, request.faces))
