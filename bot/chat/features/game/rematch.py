"""Playing the same people again: a rematch, or the rest of a match that is waiting."""

import asyncio

from bot.buttons.game import Rematch, ResumeMatch
from bot.chat.feature import Feature
from bot.chat.features import offers
from bot.chat.request import Request
from bot.model.offer import (
    ChannelUnusable,
    LobbyRefusal,
    Offer,
    RematchElsewhere,
)
from bot.model.refusal import Refusal, Refused
from bot.play.game.table import Table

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


async def _answer(request: Request, last: Table, outcome: object) -> None:
    if not isinstance(outcome, Offer):
        await offers.answer_with(outcome, request)
    elif outcome.host.user_id == request.user_id:
        async with offers.closed_if_refused(request, outcome):
            await _ask_everyone(request, last, outcome)
    else:
        await request.reply.private("You have your seat for the rematch. It starts when everyone has theirs.")
        request.publishers.waiting(request.reply)


async def _ask_everyone(request: Request, last: Table, offer: Offer) -> None:
    """Each player is notified once: by DM if they played there, and otherwise in the channel."""
    notifier = request.services.notifier
    by_dm = [user_id for user_id in offer.awaited_ids if await notifier.plays_by_dm(user_id, last.id)]
    if await offers.post(request, offer, unpinged=by_dm):
        telling = [offers.ask(request, offer, user_id, or_mention=True) for user_id in by_dm]
        if request.here.channel_id != offer.venue.channel_id:
            telling.insert(0, offers.tell_host(request, offer))
        await asyncio.gather(*telling)
        return
    # A game that needs no channel can be agreed by DM alone, as can a match that has lost its own.
    dms_will_do = offer.resumes or not offer.venue.takes_posts
    for user_id in offer.awaited_ids:
        if not (dms_will_do and await offers.ask(request, offer, user_id)):
            raise Refused(_why_not_asked(request, last, offer))
    await offers.tell_host(request, offer)


def _why_not_asked(request: Request, last: Table, offer: Offer) -> Refusal:
    venue, loss = offer.venue, last.record.channel_loss
    if venue.needs_taps and request.here.channel_id != venue.channel_id:
        return RematchElsewhere(venue.url)
    if not venue.shared:
        return LobbyRefusal.NO_DM
    if offer.resumes:
        return LobbyRefusal.CANNOT_REACH
    return ChannelUnusable(loss) if loss else offers.why_not_posted(request)
