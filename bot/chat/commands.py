"""Every feature's commands, and giving them to Discord."""

import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from bot.chat import failures
from bot.chat.install import user_install_link, user_installs_are_off
from bot.chat.publish.sender import Sender
from bot.chat.router import FEATURES

log = logging.getLogger(__name__)


def register(tree: app_commands.CommandTree[Any]) -> None:
    group = app_commands.Group(name="cribbage", description="Play cribbage")
    tree.add_command(group)
    for feature in FEATURES:
        for command in feature.commands:
            group.add_command(command)
        for alone in feature.top_level:
            tree.add_command(alone)


async def sync(tree: app_commands.CommandTree[Any], *, user_installs: bool) -> list[app_commands.AppCommand]:
    """A command may narrow these for itself."""
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user_installs
    )
    return await failures.persistently(tree.sync, "syncing the commands", unknown_too=False)


async def sync_commands(tree: app_commands.CommandTree[Any], sender: Sender) -> list[app_commands.AppCommand]:
    assert tree.client.application_id is not None
    if not user_installs_are_off(tree.client.application):
        try:
            synced = await sync(tree, user_installs=True)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            log.warning("Discord refused the commands for user installs: %s", failures.brief(error))
        else:
            sender.install_link = user_install_link(tree.client.application_id)
            return synced
    log.info("User installs are off, so friends cannot play in their own DMs. See `cribbage doctor`.")
    return await sync(tree, user_installs=False)
