"""Greeting a server that has just added the bot."""

import discord
import pytest
from simcord.backend import serializers


async def add_the_bot(club):
    """The simulator's servers gain their channels after the bot, so it leaves and is added again."""
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.env.settle()
    payload = serializers.guild_create_payload(backend, backend.guilds[club.guild.id])
    backend.emit("GUILD_CREATE", {key: value for key, value in payload.items() if key != "unavailable"})
    await club.env.settle()


def greetings(club):
    return [int(sent.path.split("/")[2]) for sent in club.requests("POST", "/messages")]


async def test_it_greets_once_with_a_way_to_play(club):
    for _ in range(2):
        await add_the_bot(club)
        await club.restart()
    assert greetings(club) == [club.channel.id]
    await club.ann.tap("Play the computer", club.last)
    assert len(club.ann.sees()[-1].cards) == 6


async def test_a_restart_greets_nobody(club):
    await club.restart()
    assert greetings(club) == []


@pytest.mark.parametrize("open_to_all", [True, False])
async def test_it_prefers_the_system_channel_unless_that_is_read_only(club, open_to_all):
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(send_messages=open_to_all),
        club.bot_user: discord.PermissionOverwrite(send_messages=True),
    }
    welcome = club.guild.create_text_channel("welcome", overwrites=overwrites)
    club.env.backend.guilds[club.guild.id].system_channel_id = welcome.id
    await add_the_bot(club)
    assert greetings(club) == [(welcome if open_to_all else club.channel).id]


async def test_it_keeps_to_the_channels_that_the_server_chose(club):
    await club.configure(add_channel=(lounge := club.guild.create_text_channel("lounge")))
    await add_the_bot(club)
    assert greetings(club) == [lounge.id]


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_where_it_may_not_it_does_not_try(club, permission):
    club.deny(**{permission: False})
    await add_the_bot(club)
    assert greetings(club) == []
