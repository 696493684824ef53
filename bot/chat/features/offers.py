"""Showing an offer of any kind to those whom it asks, and taking their answers."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import singledispatch

from bot.buttons import lobby as taps
from bot.chat.install import invite_link
from bot.chat.locks import KeyedLocks
from bot.chat.publish.live import briefly
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.request import Feature, Request
from bot.model.offer import ForcedPrivate, LobbyRefusal, Offer, OfferState
from bot.model.refusal import Refusal, Refused
from bot.model.venue import MessageCopy
from bot.play.game.table import Table
from bot.render.offer import CLOSED, Reader, offer_screen, state_screen
from bot.render.screen import in_words

# Two taps on one offer are answered in turn, or the older picture of it might land last.
_answering = KeyedLocks()

feature = Feature()


@singledispatch
async def answer_with(outcome: object, request: Request) -> None:
    """Answer whoever has just taken a seat. Register one for whatever a new kind of offer begins."""
    raise NotImplementedError(outcome)


@answer_with.register
async def _game_begun(table: Table, request: Request) -> None:
    await request.publishers.open_game(table, request.reply)


@answer_with.register
async def _still_open(offer: Offer, request: Request) -> None:
    await redraw_tapped(OfferState(offer), request)
    request.publishers.waiting(request.reply)


@answer_with.register
async def redraw_tapped(state: OfferState, request: Request) -> None:
    reply = request.reply
    alone = reply.tapped_privately or reply.tapped_a_dm
    if screen := state_screen(state, _reader(request, request.user_id if alone else None)):
        await request.services.offer_publishers.of(state.offer.id).answer_in_place(reply, screen)


@feature.button
async def answer(
    request: Request,
    tap: taps.Accept | taps.Decline | taps.Withdraw | taps.JoinTable | taps.LeaveTable | taps.AddComputers,
) -> None:
    lobby, player, reply = request.lobby, request.player, request.reply
    async with _answering.hold(tap.offer):
        offer = await lobby.find(tap.offer)
        in_venue = request.here.channel_id == offer.venue.channel_id and not reply.tapped_privately
        if in_venue and request.message_id and offer.message_id is None:
            # A quick player can tap it before we hear that it was posted.
            await lobby.posted(offer.id, request.message_id)
        with request.services.offer_publishers.of(offer.id).held():
            match tap:
                case taps.Accept():
                    outcome = await lobby.accept(offer.id, player)
                case taps.Decline():
                    outcome = await lobby.decline(offer.id, player)
                case taps.Withdraw():
                    outcome = await lobby.withdraw(offer.id, request.user_id)
                case taps.JoinTable():
                    outcome = await lobby.join(offer.id, player, tap.side)
                case taps.LeaveTable():
                    outcome = await lobby.leave(offer.id, request.user_id)
                case taps.AddComputers():
                    outcome = await lobby.fill(offer.id, request.user_id)
            await answer_with(outcome, request)


@feature.button
async def open_offer(request: Request, tap: taps.OpenOffer) -> None:
    offer = await request.lobby.find(tap.offer)
    if not offer.names(request.user_id) or (offer.code and offer.host.user_id != request.user_id):
        raise Refused(LobbyRefusal.CLOSED)
    await show_privately(request, offer)


async def show_privately(request: Request, offer: Offer) -> None:
    await request.reply.private(offer_screen(offer, _reader(request, request.user_id)))


async def present(request: Request, offer: Offer) -> None:
    """Show an offer that has just been made, as the answer to the command or tap that made it."""
    async with closed_if_refused(request, offer):
        if not await (tell_host if offer.code else post)(request, offer):
            raise Refused(why_not_posted(request))


@asynccontextmanager
async def closed_if_refused(request: Request, offer: Offer) -> AsyncIterator[None]:
    try:
        yield
    except Refused:
        await request.lobby.undelivered(offer.id)
        raise


async def post(request: Request, offer: Offer, *, unpinged: Collection[int] = ()) -> bool:
    """Put it in its venue: as the answer, if that is where it was asked for."""
    screen, messages = offer_screen(offer, _reader(request, None)), request.messages
    screen = replace(screen, pings=tuple(user_id for user_id in screen.pings if user_id not in unpinged))
    in_venue = request.here.channel_id == offer.venue.channel_id
    if in_venue and (handle := await request.reply.for_all(screen)):
        request.publishers.waiting(request.reply)
        await request.lobby.posted(offer.id, messages.sent(handle, screen).id)
    elif offer.venue.shared and (message := await messages.place(offer.venue).post_now(screen, _name(offer))):
        await request.lobby.posted(offer.id, message.id)
    else:
        return False
    return True


async def ask(request: Request, offer: Offer, user_id: int, *, or_mention: bool = False) -> bool:
    """Send one player a copy of their own. False if they cannot be reached just now."""
    notice = Notice(
        _name(offer),
        offer_screen(offer, _reader(request, user_id)),
        offer.venue if or_mention else None,
        in_channel=offer_screen(offer, _reader(request, None)),
        importance=Importance.PRESSING,
        after_game=offer.follows,
    )
    if copy := await request.services.notifier.notify_now(user_id, notice):
        await _keep(request, offer, copy)
    return copy is not None


async def tell_host(request: Request, offer: Offer) -> bool:
    """Answer with the host's own copy. In their DM it is public, so that it can be kept current."""
    screen, reply = offer_screen(offer, _reader(request, request.user_id)), request.reply
    if request.here.shared:
        return await reply.private(screen) is not None
    if handle := await reply.public(in_words(screen) if reply.words_only else screen):
        await _keep(request, offer, MessageCopy(request.user_id, request.here.channel_id, handle.message_id))
    return handle is not None


def why_not_posted(request: Request) -> Refusal:
    if request.reply.forced_private:
        return ForcedPrivate(invite_link(request.interaction.application_id))
    return LobbyRefusal.CANNOT_POST


async def _keep(request: Request, offer: Offer, copy: MessageCopy) -> None:
    if not await request.lobby.copied(offer.id, copy):
        message = request.messages.get(copy.message_id, copy.channel_id)
        await briefly(lambda: message.show(lambda: CLOSED), f"closing offer {offer.id}")


def _reader(request: Request, user_id: int | None) -> Reader:
    return Reader(user_id, request.install_link)


def _name(offer: Offer) -> object:
    return "offer", offer.id, offer.expires_at
