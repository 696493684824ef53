"""Gathering three or four players."""

from typing import Literal

from discord import app_commands

from bot.chat.feature import Feature
from bot.chat.features.game import options
from bot.chat.features.offers import answer_with, present
from bot.chat.request import Request
from bot.model.offer import Offer
from engine.computer import Level
from engine.rules import PARTNERS, THREE_PLAYER

feature = Feature()


@feature.command("table", "Open a table for three, or for four in partnerships")
@app_commands.describe(
    players="Three each alone, or four in pairs (four by default)",
    level="For any computer players (club by default)",
    muggins=options.DESCRIPTIONS["muggins"],
    pace=options.PACE_DESCRIPTION,
)
@app_commands.choices(pace=options.PACES)
async def table(
    request: Request,
    players: Literal[3, 4] = 4,
    level: Literal["beginner", "club"] = "club",
    muggins: bool = False,
    pace: str | None = None,
) -> None:
    pace = await options.pace_for(request, pace)
    terms = options.terms_from((THREE_PLAYER if players == 3 else PARTNERS).name, muggins, pace)
    host, venue = request.player, await request.venue()
    seats = (host, *[None] * (players - 1))
    offer = await request.lobby.make(Offer(terms, venue, seats, host, level=Level(level)))
    if venue.shared:
        await present(request, offer)
    else:
        # Nobody could join in the bot's DM.
        await answer_with(await request.lobby.fill(offer.id, request.user_id), request)
