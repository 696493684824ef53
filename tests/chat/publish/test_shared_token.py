"""One tap may bring a new panel for each of a player's games, and all of them share its follow-ups."""

import asyncio

import discord

from tests.chats import Chat
from tests.listener import choose_words_only


async def test_many_games_panels_never_take_a_sixth_follow_up(club, monkeypatch):
    chat = Chat(club, "Dee", "Eli")
    dee, _ = chat.people
    for _ in range(7):
        await chat.challenge()
        # A move made in the chat keeps the hand there.
        await dee.take_turn(await dee.tap("My hand", dee.table))
    send = discord.Webhook.send

    async def send_slowly(*arguments, **options):
        # The simulator answers at once, so that no two requests would overlap.
        for _ in range(100):
            await asyncio.sleep(0)
        return await send(*arguments, **options)

    monkeypatch.setattr(discord.Webhook, "send", send_slowly)
    await choose_words_only(dee)
    assert chat.installs.violations == []
