"""Greeting a server that has just added the bot."""

import discord

from bot.chat.services import Services
from bot.render.help import GREETING


async def greet(services: Services, guild: discord.Guild) -> None:
    settings = await services.store.servers.settings(guild.id)
    channel = _channel_for(guild, settings.channels)
    if channel and await services.store.servers.first_greeting(guild.id):
        await services.messages.channel(channel.id).post_now(GREETING, "greeting")


def _channel_for(guild: discord.Guild, chosen: tuple[int, ...]) -> discord.TextChannel | None:
    """One where games may start. Unless it was chosen, everyone must be able to write there too."""
    writers = (guild.me,) if chosen else (guild.me, guild.default_role)
    channels = (
        channel
        for channel in sorted(guild.text_channels, key=lambda each: each != guild.system_channel)
        if (channel.id in chosen or not chosen)
        and all(channel.permissions_for(writer).send_messages for writer in writers)
    )
    return next(channels, None)
