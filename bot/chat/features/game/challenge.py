"""Starting a game: challenges, and the computer."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.chat.feature import Feature
from bot.chat.features.game import options
from bot.chat.features.offers import present
from bot.chat.request import Request, player_of
from bot.model.lobby import LobbyRefusal
from bot.model.offer import Offer
from bot.model.player import Player, with_computers
from bot.model.refusal import Refused
from bot.model.setup import FIRST_DEALERS, Setup, Terms
from bot.model.venue import BY_DM
from bot.play.game.codes import new_code
from engine.computer import Level

feature = Feature()


@feature.command("challenge", "Challenge a friend, or anyone, to a game")
@app_commands.describe(
    friend="Leave this out to let anyone accept", pace=options.PACE_DESCRIPTION, **options.DESCRIPTIONS
)
@app_commands.choices(pace=options.PACES, game=options.GAMES, scale=options.SCALES)
async def challenge(
    request: Request,
    friend: discord.User | None = None,
    pace: str | None = None,
    game: str = "standard",
    muggins: bool = False,
    match: options.MatchPoints | None = None,
    scale: str | None = None,
) -> None:
    terms = options.terms_from(game, muggins, await options.pace_for(request, pace), match, scale)
    invited = player_of(friend) if friend else None
    await send_challenge(request, terms, invited, is_bot=bool(friend and friend.bot))


async def send_challenge(
    request: Request, terms: Terms, friend: Player | None, *, is_bot: bool = False
) -> None:
    me = request.interaction.client.user
    if friend and me and friend.user_id == me.id:
        await _play_computer(request, terms, Level.CLUB, "computer")
        return
    if friend and friend.user_id == request.user_id:
        raise Refused(LobbyRefusal.CHALLENGED_SELF)
    if is_bot:
        raise Refused(LobbyRefusal.CHALLENGED_BOT)
    host, venue = request.player, await request.venue()
    offer = Offer(terms, venue, (host, None), host, friend)
    if not venue.shared:
        offer = replace(offer, venue=BY_DM, code=new_code())
    await present(request, await request.lobby.make(offer))


@feature.command("vs-bot", "Play the computer")
@app_commands.rename(first_deal="first-deal")
@app_commands.describe(
    level="How well it plays (club by default)", first_deal="Who deals first (the computer by default)"
)
@app_commands.describe(**options.DESCRIPTIONS)
@app_commands.choices(game=options.GAMES, scale=options.SCALES)
async def vs_bot(
    request: Request,
    level: Literal["beginner", "club", "expert"] = "club",
    first_deal: options.FirstDeal = "computer",
    game: str = "standard",
    muggins: bool = False,
    match: options.MatchPoints | None = None,
    scale: str | None = None,
) -> None:
    terms = options.terms_from(game, muggins, await options.saved_pace(request), match, scale)
    await _play_computer(request, terms, Level(level), first_deal)


async def _play_computer(request: Request, terms: Terms, level: Level, first_deal: options.FirstDeal) -> None:
    if not level.plays(terms.rules):
        raise Refused(LobbyRefusal.NOT_THE_EXPERTS_GAME)
    players = with_computers((request.player, None), level)
    table = await request.room.start(Setup(terms, players, await request.venue(), FIRST_DEALERS[first_deal]))
    await request.publishers.open_game(table, request.reply)
