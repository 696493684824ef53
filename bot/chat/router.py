"""Every feature, and one entry for their taps."""

import discord

from bot.buttons.codec import decode
from bot.chat.features import account, club, coach, daily, duel, game, help, server, solo
from bot.chat.request import Request
from bot.model.refusal import Refused, RequestRefusal

FEATURES = (
    *(*game.FEATURES, *coach.FEATURES, *club.FEATURES, daily.feature, duel.feature, solo.feature),
    *(*account.FEATURES, help.feature, server.feature),
)
HANDLERS = {kind: handler for feature in FEATURES for kind, handler in feature.handlers.items()}


async def route_tap(interaction: discord.Interaction) -> None:
    """Every button comes through here, by its custom id, so none depends on the process that sent it."""
    request = Request(interaction)
    async with request.served():
        tap = decode(interaction.custom_id or "", HANDLERS)
        if tap is None:
            raise Refused(RequestRefusal.OUTDATED_BUTTON)
        await HANDLERS[type(tap)](request, tap)
