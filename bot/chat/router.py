"""Every feature, and one entry for their taps."""

import hashlib

import discord

from bot.buttons.codec import STAMP_MARK, decode
from bot.chat.features import account, club, coach, daily, duel, game, help, listing, offers, server, solo
from bot.chat.request import Request
from bot.model.offer import OfferState
from bot.model.refusal import RequestRefusal
from bot.render.listing import open_list
from bot.render.refusal import explain

FEATURES = (
    *game.FEATURES,
    offers.feature,
    listing.feature,
    *coach.FEATURES,
    *club.FEATURES,
    daily.feature,
    duel.feature,
    solo.feature,
    *account.FEATURES,
    help.feature,
    server.feature,
)
HANDLERS = {kind: handler for feature in FEATURES for kind, handler in feature.handlers.items()}
# This changes whenever a kind of button is added, changed or retired.
BUTTONS = hashlib.sha256(repr(sorted(kind.template for kind in HANDLERS)).encode()).hexdigest()


async def route_tap(interaction: discord.Interaction) -> None:
    """Every button comes through here, by its custom id, so none depends on the process that sent it."""
    request = Request(interaction)
    async with request.served():
        custom_id, _, stamp = (interaction.custom_id or "").partition(STAMP_MARK)
        tap = decode(custom_id, HANDLERS)
        if tap is None:
            await _answer_unknown(request, RequestRefusal.OUTDATED_BUTTON)
        elif not await request.store.runs.holds(stamp, tap.numbers):
            await _answer_unknown(request, RequestRefusal.LOST_TIME)
        else:
            await HANDLERS[type(tap)](request, tap)


async def _answer_unknown(request: Request, why: RequestRefusal) -> None:
    # An offer to anyone is in nobody's list but its host's, and this may be the one chance to redraw it.
    if request.message_id and (offer := await request.store.offers.shown_on(request.message_id)):
        await offers.redraw_tapped(OfferState(offer), request)
    await request.reply.private(open_list(await listing.open_things(request), why=explain(why)))
