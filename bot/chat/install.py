"""How the bot comes to be in a server."""

import discord

from bot.model.venue import Permission

PERMISSIONS = discord.Permissions(**dict.fromkeys(Permission, True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
