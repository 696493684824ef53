"""A file for each feature, holding its commands and its taps. This one joins them up."""

import discord
from discord import app_commands

from bot.chat.features import daily, solo
from bot.chat.features.account import privacy
from bot.chat.features.club import night, stats
from bot.chat.features.coach import practice, review
from bot.chat.features.game import challenge, ending, listing, lobby, seat
from bot.chat.request import Command, Request, TapHandler
from bot.model.refusal import Refused, RequestRefusal
from bot.render.taps import Tap, Verb

_FEATURES = (challenge, lobby, solo, daily, review, practice, stats, night, listing, privacy, ending, seat)
COMMANDS: list[Command] = [command for feature in _FEATURES for command in getattr(feature, "COMMANDS", ())]
TAPS: dict[Verb, TapHandler] = {
    verb: handler for feature in _FEATURES for verb, handler in getattr(feature, "TAPS", {}).items()
}


def command_group() -> app_commands.Group:
    group = app_commands.Group(
        name="cribbage",
        description="Play cribbage",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for command in COMMANDS:
        group.add_command(command)
    return group


async def route_tap(interaction: discord.Interaction) -> None:
    """Every button comes through here, by its custom id, so none depends on the process that sent it."""
    request = Request(interaction)

    async def work() -> None:
        tap = Tap.parse(interaction.custom_id or "")
        if tap is None:
            raise Refused(RequestRefusal.OUTDATED_BUTTON)
        await TAPS[tap.verb](request, tap)

    await request.serve(work)
