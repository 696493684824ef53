"""Uploading the card faces as the application's own emojis."""

import asyncio
import logging

import discord

from bot.chat import failures
from bot.chat.publish.rate_limiter import Priority
from bot.chat.publish.sender import Sender
from bot.render.pictures.faces import face_name, face_png
from engine.cards import PACK

log = logging.getLogger(__name__)


async def upload_faces(sender: Sender) -> None:
    """Upload those that are missing. Cards are shown as text until all 52 are there."""
    client = sender.client

    async def attempt() -> None:
        emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        missing = [card for card in PACK if face_name(card) not in emojis]
        images = await asyncio.to_thread(lambda: {face_name(card): face_png(card) for card in missing})
        for name, image in images.items():
            await sender.limiter.acquire(Priority.EDIT)
            emojis[name] = await client.create_application_emoji(name=name, image=image)
        sender.card_emojis.update({card: str(emojis[face_name(card)]) for card in PACK})

    try:
        await failures.persistently(attempt, "the card faces", unknown_too=False)
    except discord.HTTPException as error:
        log.warning("could not upload the card faces, so cards are shown as text: %s", error)
