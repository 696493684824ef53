"""Playing the same people again: a rematch, or the rest of a match that is waiting."""

import asyncio

from bot.buttons.game import Rematch, ResumeMatch
from bot.chat.feature import Feature
from bot.chat.features.game.challenge import show_invitation, why_not_posted
from bot.chat.request import Request
from bot.model.lobby import (
    ChannelUnusable,
    Invitation,
    InvitationCopy,
    RematchElsewhere,
    RematchRefusal,
)
from bot.model.refusal import Refusal, Refused
from bot.model.venue import Reach
from bot.play.game.table import Table
from bot.render.game.rematch import CLOSED, offer_screen

feature = Feature()


@feature.button
async def rematch(request: Request, tap: Rematch) -> None:
    table, seat = await request.seat(tap.game)
    # A finished game is never told that its channel has come back.
    loss = table.record.channel_loss
    if loss and not request.services.sender.looks_open(table.setup.venue.channel_id):
        raise Refused(ChannelUnusable(loss))
    await _answer(request, table, await request.lobby.rematch(table, seat))


@feature.button
async def resume(request: Request, tap: ResumeMatch) -> None:
    table, seat = await request.seat(tap.game)
    await _answer(request, table, await request.lobby.resume(table, seat))


async def _answer(request: Request, last: Table, outcome: Table | Invitation) -> None:
    if isinstance(outcome, Table):
        await request.publishers.open_game(outcome, request.reply)
    elif outcome.host.user_id == request.user_id:
        await _offer(request, last, outcome)
    else:
        request.services.invitations.redraw(outcome)
        await request.reply.private("You have your seat for the rematch. It starts when everyone has theirs.")
        request.publishers.waiting(request.reply)


async def _offer(request: Request, last: Table, offer: Invitation) -> None:
    """Each player is notified once: by DM if they played there, and otherwise in the channel."""
    invitations = request.services.invitations
    asked = [each.user_id for each in offer.awaited if each.user_id]
    by_dm = [user_id for user_id in asked if await invitations.plays_by_dm(last.id, user_id)]
    screen = offer_screen(offer, pings=(user_id for user_id in asked if user_id not in by_dm))
    if await show_invitation(request, offer, screen):
        answered = request.interaction.channel_id == offer.venue.channel_id
        told = [] if answered else [_tell_host(request, offer)]
        await asyncio.gather(*told, *(_ask(request, offer, user_id) for user_id in by_dm))
    elif (offer.resumes or offer.venue.reach is not Reach.CHANNEL) and await _ask_by_dm(
        request, offer, asked
    ):
        await _tell_host(request, offer)
    else:
        withdrawn = await request.lobby.withdraw(offer.id, request.user_id)
        invitations.close(withdrawn, CLOSED)
        raise Refused(_why_not_asked(request, last, offer))


async def _ask_by_dm(request: Request, offer: Invitation, asked: list[int]) -> bool:
    """A game that needs no channel can be agreed by DM alone, as can a match that has lost its own."""
    for user_id in asked:
        if not await _keep(request, offer, await request.services.invitations.send_dm(offer, user_id)):
            return False
    return True


def _why_not_asked(request: Request, last: Table, offer: Invitation) -> Refusal:
    venue, loss = offer.venue, last.record.channel_loss
    if venue.reach is Reach.INTERACTIONS and request.interaction.channel_id != venue.channel_id:
        return RematchElsewhere(venue.url)
    if venue.reach is Reach.DM:
        return RematchRefusal.NO_DM
    if offer.resumes:
        return RematchRefusal.CANNOT_REACH
    return ChannelUnusable(loss) if loss else why_not_posted(request)


async def _ask(request: Request, offer: Invitation, user_id: int) -> None:
    invitations = request.services.invitations
    copy = await invitations.send_dm(offer, user_id) or await invitations.send_mention(offer, user_id)
    await _keep(request, offer, copy)


async def _tell_host(request: Request, offer: Invitation) -> None:
    channel_id, screen = request.interaction.channel_id, offer_screen(offer, request.user_id)
    if request.reach is not Reach.DM or channel_id is None:
        await request.reply.private(screen)
    elif handle := await request.reply.public(screen):
        await _keep(request, offer, InvitationCopy(request.user_id, channel_id, handle.message_id))


async def _keep(request: Request, offer: Invitation, copy: InvitationCopy | None) -> bool:
    """Remember a copy, so that it follows the offer. False if there is none."""
    if copy and not await request.lobby.copied(offer.id, copy):
        request.services.sender.rewrite(copy.channel_id, copy.message_id, CLOSED)
    return copy is not None
