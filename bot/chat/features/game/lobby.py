"""Gathering three or four players."""

from typing import Literal

from discord import app_commands

from bot.buttons.lobby import AddComputers, JoinTable, LeaveTable
from bot.chat.feature import Feature
from bot.chat.features.game import options
from bot.chat.features.game.challenge import answering, post_invitation
from bot.chat.request import Request
from bot.model.lobby import Invitation
from bot.play.game.table import Table
from bot.render.game.lobby import invitation_screen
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
    invitation = Invitation(terms, venue, seats, host, level=Level(level))
    if venue.shared:
        await post_invitation(request, invitation)
    else:
        # Nobody could join in the bot's DM.
        opened = await request.lobby.invite(invitation)
        started = await request.lobby.fill(opened.id, request.user_id, None)
        await request.publishers.open_game(started, request.reply)


@feature.button
async def change_seats(request: Request, tap: JoinTable | LeaveTable | AddComputers) -> None:
    async with answering.wait(tap.invitation):
        match tap:
            case JoinTable():
                outcome = await request.lobby.join(
                    tap.invitation, request.player, tap.side, request.message_id
                )
            case LeaveTable():
                outcome = await request.lobby.leave(tap.invitation, request.user_id)
            case AddComputers():
                outcome = await request.lobby.fill(tap.invitation, request.user_id, request.message_id)
        if isinstance(outcome, Table):
            await request.publishers.open_game(outcome, request.reply)
        else:
            request.publishers.waiting(request.reply, await request.reply.update(invitation_screen(outcome)))
