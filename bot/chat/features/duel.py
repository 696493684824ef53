"""Duels. Every tap on a duel's message redraws it, since in some places nothing else can."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands

from bot.buttons import duel as taps
from bot.chat.feature import Feature
from bot.chat.features.game.challenge import why_not_posted
from bot.chat.queues import Queues
from bot.chat.reply import now
from bot.chat.request import Request, player_of
from bot.model.duel import (
    GUEST,
    Duel,
    DuelCopy,
    DuelNeedsCompany,
    DuelOfferedLately,
    DuelRefusal,
    DuelScene,
    DuelStage,
    OfferEnding,
)
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.play.duel.comparison import PLAYER
from bot.render.duel.duel import closed_offer, duel_screen, offer_sent
from bot.render.duel.listing import open_duels
from bot.render.duel.result import deal_screen
from bot.render.refusal import explain
from bot.render.screen import Screen

# Two taps on one duel are answered in turn, or the older picture of it might land last.
_answering = Queues()

feature = Feature()


@feature.command("duel", "You and a friend each play the expert with the same cards, whenever you like")
@app_commands.describe(friend="Leave this out to see your open duels, or let anyone accept")
async def duel(request: Request, friend: discord.User | None = None) -> None:
    if friend is None and await request.services.duels.open_for(request.user_id):
        await request.reply.private(await _my_duels(request, 0))
    elif friend and friend.id == request.user_id:
        raise Refused(DuelRefusal.SELF)
    elif friend and friend.bot:
        raise Refused(DuelRefusal.BOT)
    else:
        await _offer_here(request, player_of(friend) if friend else None)


@feature.button
async def duel_anyone(request: Request, _: taps.DuelAnyone) -> None:
    request.services.command_rate.spend(request.user_id, now())
    await _offer_here(request, None)


@feature.button
async def again(request: Request, tap: taps.DuelAgain) -> None:
    request.services.command_rate.spend(request.user_id, now())
    duels = request.services.duels
    await _redraw_if_changed(request, last := await duels.load(tap.duel))
    if request.user_id not in last.people:
        raise Refused(DuelRefusal.NOT_PLAYING)
    await _note_seen(request, last)
    if last.has_deleted_player:
        raise Refused(DuelRefusal.RIVAL_DELETED)
    rival, here = last.sides[1 - last.people[request.user_id]].player, await request.venue()
    offered, new = await duels.offer(request.player, rival, here if here.shared else last.venue, last.id)
    if new:
        await (_post if here.shared else _send)(request, offered)
        return
    # To ask too is to agree.
    agrees = offered.is_offer and offered.people[request.user_id] == GUEST
    if agrees:
        await duels.accept(offered.id, request.player)
    await _show(request, offered.id)
    if agrees:
        await _deal(request, offered.id)


async def _offer_here(request: Request, friend: Player | None) -> None:
    duels, venue = request.services.duels, await request.venue()
    if not venue.shared:
        raise Refused(DuelNeedsCompany(request.services.sender.install_link))
    offered, new = await duels.offer(request.player, friend, venue)
    await (_post(request, offered) if new else _show(request, offered.id))


async def _post(request: Request, offered: Duel) -> None:
    duels = request.services.duels
    if handle := await request.reply.for_all(duel_screen(await duels.scene(offered.id))):
        await duels.store.note_message(offered.id, handle.message_id)
        request.publishers.waiting(request.reply, handle)
    else:
        await _take_back(request, offered)
        raise Refused(why_not_posted(request))


async def _send(request: Request, offered: Duel) -> None:
    """An offer that is made in the bot's DM goes to the rival's."""
    duels, publishers = request.services.duels, request.services.duel_publishers
    scene, pair = await duels.scene(offered.id), tuple(offered.people)
    if until := duels.offer_dms.take(now(), pair):
        await _take_back(request, offered)
        raise Refused(DuelOfferedLately(round(until)))
    if not (copy := await publishers.send_offer(scene, pair[GUEST])):
        duels.offer_dms.give_back(pair)
        await _take_back(request, offered)
        raise Refused(DuelRefusal.CANNOT_REACH)
    await duels.store.note_copy(offered.id, pair[GUEST], copy)
    # Not a private answer, which could not be edited later.
    if handle := await request.reply.public(offer_sent(scene)):
        own = DuelCopy(request.interaction.channel_id or 0, handle.message_id)
        await duels.store.note_copy(offered.id, request.user_id, own)


async def _take_back(request: Request, offered: Duel) -> None:
    """An offer that nobody has seen could only stand in the way of the next."""
    with suppress(Refused):
        await request.services.duels.withdraw(offered.id, request.user_id)


@feature.button
async def accept(request: Request, tap: taps.AcceptDuel) -> None:
    async with _redrawing(request, tap.duel):
        await request.services.duels.accept(tap.duel, request.player)
    await _deal(request, tap.duel)


async def _deal(request: Request, duel_id: int) -> None:
    """Once the tap has had its answer, it can also bring the hand of a player who takes no DMs."""
    table = await request.services.duels.table(duel_id, request.user_id)
    request.seat_publisher(table, PLAYER).touch()


@feature.button
async def decline(request: Request, tap: taps.DeclineDuel) -> None:
    async with _redrawing(request, tap.duel, unless_done=True):
        declined = await request.services.duels.decline(tap.duel, request.player)
        await request.reply.update(closed_offer(declined, OfferEnding.DECLINED))


@feature.button
async def withdraw(request: Request, tap: taps.WithdrawDuel) -> None:
    async with _redrawing(request, tap.duel, unless_done=True):
        withdrawn = await request.services.duels.withdraw(tap.duel, request.user_id)
        await request.reply.update(closed_offer(withdrawn, OfferEnding.WITHDRAWN))


@feature.button
async def refresh(request: Request, tap: taps.RefreshDuel) -> None:
    async with _answering.wait(tap.duel):
        await _redraw(request, tap.duel)


@feature.button
async def my_hand(request: Request, tap: taps.OpenDuelHand) -> None:
    async with _redrawing(request, tap.duel):
        table = await request.services.duels.table(tap.duel, request.user_id)
    if table.result:
        raise Refused(DuelRefusal.PLAYED)
    await request.seat_publisher(table, PLAYER).open(request.reply)


@asynccontextmanager
async def _redrawing(request: Request, duel_id: int, *, unless_done: bool = False) -> AsyncIterator[None]:
    """Serve a tap on a duel's message, and answer it with that message redrawn, even if it is refused."""
    async with _answering.wait(duel_id):
        try:
            yield
        except Refused:
            await _redraw(request, duel_id)
            raise
        if not unless_done:
            await _redraw(request, duel_id)


async def _redraw(request: Request, duel_id: int) -> None:
    try:
        scene = await request.services.duels.scene(duel_id)
    except Refused as refused:
        await request.reply.update(explain(refused.refusal))
        return
    await _note_seen(request, scene.duel)
    screen, publisher = _screen(request, scene), request.services.duel_publishers.of(duel_id)
    # An edit of the publisher's that is in flight may land before this answer or after it.
    in_flight = publisher.busy
    with publisher.held():
        request.services.sender.handles.keep(landed := await request.reply.update(screen))
        if request.message_id == scene.duel.message_id:
            publisher.showing = screen if landed and not in_flight else None


async def _redraw_if_changed(request: Request, finished: Duel) -> None:
    """Only a deletion changes a result."""
    if finished.has_deleted_player and request.message_id == finished.message_id:
        await _redraw(request, finished.id)


@feature.button
async def open_duel(request: Request, tap: taps.OpenDuel) -> None:
    await _show(request, tap.duel)


async def _show(request: Request, duel_id: int) -> None:
    scene = await request.services.duels.scene(duel_id)
    if await request.reply.private(_screen(request, scene)):
        await _note_seen(request, scene.duel)


def _screen(request: Request, scene: DuelScene) -> Screen:
    return duel_screen(scene, request.services.sender.install_link)


async def _note_seen(request: Request, seen: Duel) -> None:
    duels = request.services.duels
    await duels.store.note_heard(seen.id, request.user_id, duels.news(seen))


@feature.button
async def open_deals(request: Request, tap: taps.OpenDuelDeals) -> None:
    await _redraw_if_changed(request, await request.services.duels.load(tap.duel))
    await request.reply.private(await _deal_page(request, tap.duel, 0))


@feature.button
async def turn_deals(request: Request, tap: taps.TurnDuelDeals) -> None:
    await request.reply.update(await _deal_page(request, tap.duel, tap.page))


async def _deal_page(request: Request, duel_id: int, page: int) -> Screen:
    scene = await request.services.duels.scene(duel_id)
    if scene.duel.stage is not DuelStage.OVER:
        raise Refused(DuelRefusal.NOT_OVER)
    await _note_seen(request, scene.duel)
    return deal_screen(scene, page, request.user_id)


@feature.button
async def my_duels(request: Request, _: taps.OpenMyDuels) -> None:
    await request.reply.private(await _my_duels(request, 0))


@feature.button
async def turn_my_duels(request: Request, tap: taps.TurnMyDuels) -> None:
    await request.reply.update(await _my_duels(request, tap.page))


async def _my_duels(request: Request, page: int) -> Screen:
    shared = False
    with suppress(Refused):
        shared = (await request.venue()).shared
    duels = await request.services.duels.open_for(request.user_id)
    here = request.interaction.channel_id
    return open_duels(duels, request.user_id, request.guild_id, here, shared=shared, page=page)
