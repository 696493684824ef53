"""Starting a game: challenges, and the computer."""

from typing import Literal

import discord
from discord import app_commands

from bot.buttons.lobby import Accept, Decline, Withdraw
from bot.chat.feature import Feature
from bot.chat.features.game import options
from bot.chat.install import invite_link
from bot.chat.publish.invitations import screen_for
from bot.chat.queues import Queues
from bot.chat.request import Request, player_of
from bot.model.lobby import ForcedPrivate, Invitation, InvitationCopy, LobbyRefusal
from bot.model.player import Player, with_computers
from bot.model.refusal import Refusal, Refused
from bot.model.setup import FIRST_DEALERS, Setup, Terms
from bot.model.venue import BY_DM, Reach
from bot.play.game.codes import new_code
from bot.play.game.table import Table
from bot.render.game import lobby
from bot.render.game.codes import code_screen
from bot.render.screen import Screen
from engine.computer import Level

# Two taps on one invitation are answered in turn, or the older picture of it might land last.
answering = Queues()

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
    if venue.shared:
        await post_invitation(request, Invitation(terms, venue, (host, None), host, friend))
    else:
        await _give_code(request, Invitation(terms, BY_DM, (host, None), host, friend, code=new_code()))


async def _give_code(request: Request, invitation: Invitation) -> None:
    invitation = await request.lobby.invite(invitation)
    # Not a private answer, which would be gone when the app was next opened.
    if handle := await request.reply.public(code_screen(invitation, request.services.sender.install_link)):
        copy = InvitationCopy(request.user_id, request.interaction.channel_id or 0, handle.message_id)
        await request.lobby.copied(invitation.id, copy)
    else:
        await request.lobby.withdraw(invitation.id, request.user_id)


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


async def post_invitation(request: Request, invitation: Invitation) -> None:
    invitation = await request.lobby.invite(invitation)
    if not await show_invitation(request, invitation, lobby.invitation_screen(invitation)):
        # It is stored, so it must be seen, or nobody could accept or withdraw it.
        await request.lobby.withdraw(invitation.id, request.user_id)
        raise Refused(why_not_posted(request))


def why_not_posted(request: Request) -> Refusal:
    if request.reply.forced_private:
        return ForcedPrivate(invite_link(request.interaction.application_id))
    return LobbyRefusal.CANNOT_POST


async def show_invitation(request: Request, invitation: Invitation, screen: Screen) -> bool:
    """Put it in its channel: as the answer, if that is where it was asked for."""
    venue, message_id = invitation.venue, None
    if request.interaction.channel_id == venue.channel_id and (handle := await request.reply.for_all(screen)):
        request.publishers.waiting(request.reply, handle)
        message_id = handle.message_id
    elif venue.reach is Reach.CHANNEL:
        name = "invitation", invitation.id, invitation.expires_at
        message_id = await request.services.sender.post(venue.channel_id, screen, name)
    if message_id:
        await request.lobby.posted(invitation.id, message_id)
    return message_id is not None


@feature.button
async def accept(request: Request, tap: Accept) -> None:
    in_dm = request.reach is Reach.DM
    async with answering.wait(tap.invitation):
        # Only a message in the game's channel can become its opening.
        message_id = None if in_dm else request.message_id
        outcome = await request.lobby.accept(tap.invitation, request.player, message_id)
        if isinstance(outcome, Table):
            await request.publishers.open_game(outcome, request.reply)
        else:
            request.services.invitations.redraw(outcome, but=request.message_id)
            handle = await request.reply.update(screen_for(outcome, request.user_id if in_dm else None))
            request.publishers.waiting(request.reply, handle)


@feature.button
async def decline(request: Request, tap: Decline) -> None:
    invitation = await request.lobby.decline(tap.invitation, request.player)
    await _close(request, invitation, lobby.declined(invitation, request.player))


@feature.button
async def withdraw(request: Request, tap: Withdraw) -> None:
    invitation = await request.lobby.withdraw(tap.invitation, request.user_id)
    await _close(request, invitation, lobby.withdrawn(invitation))


async def _close(request: Request, invitation: Invitation, screen: Screen) -> None:
    request.services.invitations.close(invitation, screen, but=request.message_id)
    await request.reply.update(screen)
