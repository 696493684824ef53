"""Starting the standard game with no command to type."""

from typing import Any, cast

import discord

from bot.buttons.help import ChallengeAnyone, ChallengePicked, PlayComputer
from bot.chat.feature import Feature
from bot.chat.features.game.challenge import send_challenge
from bot.chat.features.game.options import saved_pace, usual_terms
from bot.chat.locks import KeyedLocks
from bot.chat.reply import now
from bot.chat.request import Request, player_of
from bot.model.player import HandPlace, Player, with_computers
from bot.model.setup import FIRST_DEALERS, Setup, Terms
from bot.play.game.table import Table

# A player's taps are served in turn, so that the second of two finds the game that the first began.
_starting = KeyedLocks()

feature = Feature()


@feature.button
async def play_computer(request: Request, tap: PlayComputer) -> None:
    request.services.command_rate.spend(request.user_id, now())
    players = with_computers((request.player, None), tap.level)
    terms = Terms(pace=await saved_pace(request))
    setup = Setup(terms, players, await request.venue(), FIRST_DEALERS["computer"])
    async with _starting.hold(request.user_id):
        for table, seat in await request.open_seats():
            if table.setup == setup and table.seat_view(seat).prompt == 0:
                await request.seat_publisher(table, seat).open(request.reply)
                return
        await open_here(request, await request.room.start(setup))


@feature.button
async def challenge_anyone(request: Request, _: ChallengeAnyone) -> None:
    request.services.command_rate.spend(request.user_id, now())
    await send_challenge(request, await usual_terms(request), None)


@feature.button
async def challenge_picked(request: Request, _: ChallengePicked) -> None:
    request.services.command_rate.spend(request.user_id, now())
    # discord.py resolves a menu's users only for a view that it keeps in memory.
    data = cast(dict[str, Any], request.interaction.data)
    (picked,), resolved = data["values"], data["resolved"]
    user, member = resolved["users"][picked], resolved.get("members", {}).get(picked, {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    friend = Player(name, int(picked))
    await send_challenge(request, await usual_terms(request), friend, is_bot=user.get("bot", False))


@feature.user_menu("Challenge to cribbage")
async def challenge_member(request: Request, friend: discord.User) -> None:
    await send_challenge(request, await usual_terms(request), player_of(friend), is_bot=friend.bot)


async def open_here(request: Request, table: Table) -> None:
    """Open a game that has just started, with the player's hand where they tapped."""
    with (seat := request.seat_publisher(table, table.seat_of(request.user_id))).held():
        await request.publishers.open_game(table, request.reply)
        if table.setup.venue.shared:
            await seat.move_to(HandPlace.CHANNEL)
