"""Every feature, joined into the commands and one entry for taps."""

from typing import Any

import discord
from discord import app_commands

from bot.buttons.codec import decode
from bot.chat import failures
from bot.chat.features import account, club, coach, daily, duel, game, help, server, solo
from bot.chat.request import Request
from bot.model.refusal import Refused, RequestRefusal

FEATURES = (
    *(*game.FEATURES, *coach.FEATURES, *club.FEATURES, daily.feature, duel.feature, solo.feature),
    *(*account.FEATURES, help.feature, server.feature),
)
HANDLERS = {kind: handler for feature in FEATURES for kind, handler in feature.handlers.items()}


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


async def route_tap(interaction: discord.Interaction) -> None:
    """Every button comes through here, by its custom id, so none depends on the process that sent it."""
    request = Request(interaction)
    async with request.served():
        tap = decode(interaction.custom_id or "", HANDLERS)
        if tap is None:
            raise Refused(RequestRefusal.OUTDATED_BUTTON)
        await HANDLERS[type(tap)](request, tap)
