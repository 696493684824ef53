"""Every feature, and one entry for their taps."""

import discord

from bot.buttons.codec import STAMP_MARK, decode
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
        custom_id, _, stamp = (interaction.custom_id or "").partition(STAMP_MARK)
        tap = decode(custom_id, HANDLERS)
        if tap is None:
            raise Refused(RequestRefusal.OUTDATED_BUTTON)
        if not await request.store.runs.holds(stamp, tap.numbers):
            raise Refused(RequestRefusal.LOST_TIME)
        await HANDLERS[type(tap)](request, tap)
