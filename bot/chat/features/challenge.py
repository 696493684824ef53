"""Starting a game: challenges, the computer and rematches."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat import faults
from bot.chat.publish.budget import Priority
from bot.chat.publish.courier import nonce_for
from bot.chat.request import Command, Request, TapHandler, player_of, served
from bot.errors import Refusal
from bot.play.table import Table
from bot.records import Invitation, Pace, Player, Setup, Terms
from bot.render import lobby
from bot.render.taps import Tap, Verb
from engine.computer import Level

FirstDeal = Literal["computer", "me", "cut"]
_DEALERS: dict[FirstDeal, int | None] = {"me": 0, "computer": 1, "cut": None}


def choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


PACES = choices({"live": "live: 5 minutes a move", "relaxed": "relaxed: 48 hours a move"})
LEVELS = choices({level.value: level.value for level in Level})


@app_commands.command(description="Challenge a friend, or anyone, to a game")
@app_commands.describe(
    friend="Leave this out to let anyone accept", pace="Time for each move (live by default)"
)
@app_commands.choices(pace=PACES)
@served
async def challenge(request: Request, friend: discord.User | None = None, pace: str = "live") -> None:
    terms, me = Terms(pace=Pace(pace)), request.interaction.client.user
    if friend and me and friend.id == me.id:
        await _play_computer(request, terms, Level.CLUB, "computer")
        return
    if friend and friend.id == request.user_id:
        raise Refusal("You can't challenge yourself. To play alone, try `/cribbage vs-bot`.")
    if friend and friend.bot:
        raise Refusal("Other bots can't play cribbage, but I can: try `/cribbage vs-bot`.")
    venue = request.venue()
    if venue.guild_id is None:
        raise Refusal("Challenge a friend in a server that you share. Here, try `/cribbage vs-bot`.")
    host = request.player
    invitation = Invitation(terms, venue, (host, None), host, player_of(friend) if friend else None)
    await _post(request, await request.lobby.invite(invitation))


@app_commands.command(name="vs-bot", description="Play the computer")
@app_commands.rename(first_deal="first-deal")
@app_commands.describe(
    level="How well it plays (club by default)", first_deal="Who deals first (the computer by default)"
)
@app_commands.choices(level=LEVELS)
@served
async def vs_bot(request: Request, level: str = "club", first_deal: FirstDeal = "computer") -> None:
    await _play_computer(request, Terms(), Level(level), first_deal)


async def _play_computer(request: Request, terms: Terms, level: Level, first_deal: FirstDeal) -> None:
    players = (request.player, Player.computer(level))
    table = await request.room.start(Setup(terms, players, request.venue(), _DEALERS[first_deal]))
    await request.publisher.open_game(table, request.reply)


async def _post(request: Request, invitation: Invitation) -> None:
    if grip := await request.reply.public(lobby.challenge(invitation)):
        request.publisher.waiting(request.reply)
        await request.lobby.posted(invitation.id, grip.message_id)


async def accept(request: Request, tap: Tap) -> None:
    message = request.interaction.message
    table = await request.lobby.accept(tap.subject, request.player, message.id if message else None)
    await request.publisher.open_game(table, request.reply)


async def decline(request: Request, tap: Tap) -> None:
    invitation = await request.lobby.decline(tap.subject, request.player)
    await request.reply.update(lobby.declined(invitation, request.player.name))


async def withdraw(request: Request, tap: Tap) -> None:
    invitation = await request.lobby.withdraw(tap.subject, request.user_id)
    await request.reply.update(lobby.withdrawn(invitation))


async def rematch(request: Request, tap: Tap) -> None:
    outcome = await request.lobby.rematch(*await request.seat(tap))
    if isinstance(outcome, Table):
        await request.publisher.open_game(outcome, request.reply)
    elif request.interaction.channel_id == outcome.venue.channel_id:
        await _post(request, outcome)
    else:
        await _post_from_afar(request, outcome)


async def _post_from_afar(request: Request, invitation: Invitation) -> None:
    courier, channel_id = request.publisher.courier, invitation.venue.channel_id

    async def send() -> int:
        async with courier.turn(channel_id, Priority.HAND):
            nonce = nonce_for(channel_id, invitation.id)
            return await courier.send(channel_id, lobby.challenge(invitation), nonce)

    try:
        message_id = await faults.persistently(send, f"challenge {invitation.id}")
    except discord.HTTPException:
        await request.lobby.withdraw(invitation.id, request.user_id)
        raise Refusal("I can't post in that game's channel now. Start a new game in another.") from None
    await request.lobby.posted(invitation.id, message_id)
    await request.reply.private(f"You have asked for a rematch, in <#{channel_id}>.")


COMMANDS: list[Command] = [challenge, vs_bot]
TAPS: dict[Verb, TapHandler] = {
    Verb.ACCEPT: accept,
    Verb.DECLINE: decline,
    Verb.WITHDRAW: withdraw,
    Verb.REMATCH: rematch,
}
