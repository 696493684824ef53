"""Redeeming an invite code. `/cribbage challenge` makes one, in the bot's DM."""

from discord import app_commands

from bot.chat.feature import Feature
from bot.chat.features.offers import answer_with
from bot.chat.request import Request
from bot.model.lobby import JoinInDm
from bot.model.refusal import Refused

feature = Feature()


@feature.command("join", "Play the friend who sent you an invite code")
@app_commands.describe(code="The code, or the whole message that it came in")
async def join(request: Request, code: app_commands.Range[str, 1, 500]) -> None:
    # That they can write to the bot is the best sign that it can write to them.
    if request.here.shared:
        me = request.interaction.client.user
        assert me is not None
        raise Refused(JoinInDm(me.id))
    await answer_with(await request.lobby.redeem(code, request.player), request)
