"""Gathering three or four players."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal
from weakref import WeakValueDictionary

from discord import app_commands

from bot.chat.features.game import options
from bot.chat.features.game.challenge import post_invitation
from bot.chat.request import Command, Request, TapHandler, served
from bot.model.lobby import Invitation
from bot.play.game.table import Table
from bot.render.game.lobby import invitation_screen
from bot.render.taps import Tap, Verb
from engine.computer import Level
from engine.rules import PARTNERS, THREE_PLAYER

# Two taps on one lobby are answered in turn, or the older picture of it might land last.
_answering: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@app_commands.command(description="Open a table for three, or for four in partnerships")
@app_commands.describe(
    players="Three each alone, or four in pairs (four by default)",
    level="For any computer players (club by default)",
    muggins=options.DESCRIPTIONS["muggins"],
    pace=options.PACE_DESCRIPTION,
)
@app_commands.choices(pace=options.PACES)
@served
async def table(
    request: Request,
    players: Literal[3, 4] = 4,
    level: Literal["beginner", "club"] = "club",
    muggins: bool = False,
    pace: str = "live",
) -> None:
    terms = options.terms_from((THREE_PLAYER if players == 3 else PARTNERS).name, muggins, pace)
    host, venue = request.player, request.venue()
    seats = (host, *[None] * (players - 1))
    invitation = await request.lobby.invite(Invitation(terms, venue, seats, host, level=Level(level)))
    if venue.guild_id is None:
        # Nobody could join in a DM.
        await request.publisher.open_game(
            await request.lobby.fill(invitation.id, request.user_id, None), request.reply
        )
    else:
        await post_invitation(request, invitation)


async def join(request: Request, tap: Tap) -> None:
    side = int(tap.detail) if tap.detail in ("0", "1") else None
    await _on_lobby(
        request, tap, lambda: request.lobby.join(tap.subject, request.player, side, request.message_id)
    )


async def leave(request: Request, tap: Tap) -> None:
    await _on_lobby(request, tap, lambda: request.lobby.leave(tap.subject, request.user_id))


async def fill(request: Request, tap: Tap) -> None:
    await _on_lobby(
        request, tap, lambda: request.lobby.fill(tap.subject, request.user_id, request.message_id)
    )


async def _on_lobby(request: Request, tap: Tap, change: Callable[[], Awaitable[Invitation | Table]]) -> None:
    async with _answering.setdefault(tap.subject, asyncio.Lock()):
        outcome = await change()
        if isinstance(outcome, Table):
            await request.publisher.open_game(outcome, request.reply)
        else:
            await request.reply.update(invitation_screen(outcome))
            request.publisher.waiting(request.reply)


COMMANDS: list[Command] = [table]
TAPS: dict[Verb, TapHandler] = {Verb.JOIN: join, Verb.LEAVE: leave, Verb.FILL: fill}
