"""discord.py's own client on the rig, as it meets long rate limits and a slow link."""

import asyncio
from io import BytesIO

import discord as discord_py
import pytest

from bot.chat.timeouts import limit_waits, request_timeouts
from bot.render.pictures.faces import face_png
from engine.cards import PACK
from tests.rig.server import TOKEN
from tests.rig.waiting import within


@pytest.fixture
async def client(discord, monkeypatch):
    monkeypatch.setattr(discord_py.http.Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    async with discord_py.Client(
        intents=discord_py.Intents(guilds=True), http_trace=request_timeouts()
    ) as made:
        limit_waits(made)
        await made.login(TOKEN)
        yield made


@pytest.mark.parametrize("at_once", [1, 8])
async def test_a_long_window_gives_all_that_it_has_and_then_refuses_without_waiting(client, discord, at_once):
    discord.windows["/emojis"] = 5, 3600
    image, outcomes = face_png(PACK[0]), []
    for first in range(0, 8, at_once):
        names = [f"card{number}" for number in range(first, first + at_once)]
        uploads = [client.create_application_emoji(name=name, image=image) for name in names]
        outcomes += await within(asyncio.gather(*uploads, return_exceptions=True))
    assert len(discord.backend.application_emojis) == 5
    assert sum(isinstance(each, discord_py.RateLimited) for each in outcomes) == 3


async def test_a_short_window_is_waited_for_without_being_overspent(client, discord):
    discord.windows["/emojis"] = 1, 0.1
    for name in ("one", "two", "three"):
        await client.create_application_emoji(name=name, image=face_png(PACK[0]))
    assert discord.statuses[429] == 0


async def test_an_upload_that_is_still_leaving_the_machine_is_not_taken_for_silence(
    client, discord, monkeypatch
):
    monkeypatch.setattr("bot.chat.timeouts.SILENCE_SECONDS", 0.1)
    channel = discord.backend.create_channel(discord.create_guild("Club").id, "cribbage")
    discord.uplink = 200_000
    file = discord_py.File(BytesIO(bytes(60_000)), "large.bin")
    assert (await client.get_partial_messageable(channel.id).send(file=file)).attachments
