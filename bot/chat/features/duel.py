"""Duels. Every tap on a duel's message redraws it, since in some places nothing else can."""

import discord
from discord import app_commands

from bot.buttons import duel as taps
from bot.chat.features import offers
from bot.chat.features.help import open_things
from bot.chat.locks import KeyedLocks
from bot.chat.reply import now
from bot.chat.request import Feature, Request, player_of
from bot.model.duel import Duel, DuelNeedsCompany, DuelOfferedLately, DuelRefusal, DuelScene, DuelStage
from bot.model.offer import Offer
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.play.duel import PLAYER
from bot.render.duel.duel import duel_screen
from bot.render.duel.result import deal_screen
from bot.render.finish import finished
from bot.render.listing import open_list
from bot.render.refusal import explain
from bot.render.screen import Screen

# Two taps on one duel are answered in turn, or the older picture of it might land last.
_answering = KeyedLocks()

feature = Feature()


@feature.command("duel", "You and a friend each play the expert with the same cards, whenever you like")
@app_commands.describe(friend="Leave this out to see your open duels, or let anyone accept")
async def duel(request: Request, friend: discord.User | None = None) -> None:
    duels, user_id = request.duels, request.user_id
    if friend is None and (await duels.store.open_for(user_id) or await duels.offers_for(user_id)):
        await request.reply.private(open_list(await open_things(request), duel_anyone=request.here.shared))
    elif friend and friend.id == request.user_id:
        raise Refused(DuelRefusal.SELF)
    elif friend and friend.bot:
        raise Refused(DuelRefusal.BOT)
    else:
        await _offer_here(request, player_of(friend) if friend else None)


@feature.button
async def duel_anyone(request: Request, _: taps.DuelAnyone) -> None:
    request.count_as_command()
    await _offer_here(request, None)


@feature.button
async def again(request: Request, tap: taps.DuelAgain) -> None:
    request.count_as_command()
    duels = request.duels
    await _redraw_if_changed(request, last := await duels.load(tap.duel))
    if request.user_id not in last.people:
        raise Refused(DuelRefusal.NOT_PLAYING)
    await _note_seen(request, last)
    if last.has_deleted_player:
        raise Refused(DuelRefusal.RIVAL_DELETED)
    rival, here = last.sides[1 - last.people[request.user_id]].player, await request.venue()
    existing = await duels.in_hand(request.user_id, rival, here)
    if isinstance(existing, Offer) and request.user_id in existing.awaited_ids:
        # The rival has offered a duel already, so asking for one accepts it.
        begun = await request.lobby.accept(existing.id, request.player)
        assert isinstance(begun, Duel)
        await _show(request, begun)
        await _deal(request, begun)
    elif existing:
        await _show(request, existing)
    elif here.shared:
        await offers.present(request, await duels.offer(request.player, rival, here, last))
    else:
        await _send(request, await duels.offer(request.player, rival, last.venue, last))


async def _offer_here(request: Request, friend: Player | None) -> None:
    duels, venue = request.duels, await request.venue()
    if not venue.shared:
        raise Refused(DuelNeedsCompany(request.install_link))
    if existing := await duels.in_hand(request.user_id, friend, venue):
        await _show(request, existing)
    else:
        await offers.present(request, await duels.offer(request.player, friend, venue))


async def _send(request: Request, offer: Offer) -> None:
    """An offer that is made in the bot's DM goes to the rival's."""
    cooldown, (rival_id,) = request.duels.offer_dms, offer.awaited_ids
    async with offers.closed_if_refused(request, offer):
        if until := cooldown.take(now(), (request.user_id, rival_id)):
            raise Refused(DuelOfferedLately(round(until)))
        if not await offers.ask(request, offer, rival_id):
            cooldown.give_back((request.user_id, rival_id))
            raise Refused(DuelRefusal.CANNOT_REACH)
    await offers.tell_host(request, offer)


@offers.answer_with.register
async def _begun(begun: Duel, request: Request) -> None:
    await _redraw(request, begun.id)
    await _deal(request, begun)


async def _deal(request: Request, begun: Duel) -> None:
    """Once the tap has had its answer, it can also bring the hand of a player who takes no DMs."""
    table = await request.duels.table(begun.id, request.user_id)
    request.seat_publisher(table, PLAYER).touch()


@feature.button
async def refresh(request: Request, tap: taps.RefreshDuel) -> None:
    async with _answering.hold(tap.duel):
        await _redraw(request, tap.duel)


@feature.button
async def my_hand(request: Request, tap: taps.OpenDuelHand) -> None:
    async with _answering.hold(tap.duel):
        try:
            table = await request.duels.table(tap.duel, request.user_id)
        finally:
            await _redraw(request, tap.duel)
    if table.result:
        raise Refused(DuelRefusal.PLAYED)
    await request.seat_publisher(table, PLAYER).open(request.reply)


async def _redraw(request: Request, duel_id: int) -> None:
    try:
        scene = await request.duels.scene(duel_id)
    except Refused as refused:
        await request.reply.update(explain(refused.refusal))
        return
    await _note_seen(request, scene.duel)
    publisher = request.services.duel_publishers.of(duel_id)
    with publisher.held():
        screen = await publisher.drawn(_screen(request, scene), request.here.channel_id)
        await publisher.answer_in_place(request.reply, screen)


async def _redraw_if_changed(request: Request, ended: Duel) -> None:
    """Only a deletion changes a result. One that says so already keeps its picture."""
    tapped = request.interaction.message
    if ended.has_deleted_player and tapped and tapped.id == ended.message_id:
        screen = _screen(request, await request.duels.scene(ended.id))
        if finished(screen).text != tapped.content:
            await _redraw(request, ended.id)


@feature.button
async def open_duel(request: Request, tap: taps.OpenDuel) -> None:
    await _show(request, await request.duels.load(tap.duel))


async def _show(request: Request, shown: Duel | Offer) -> None:
    if isinstance(shown, Offer):
        await offers.show_privately(request, shown)
        return
    scene = await request.duels.scene(shown.id)
    if await request.reply.private(await request.drawn(_screen(request, scene))):
        await _note_seen(request, scene.duel)


def _screen(request: Request, scene: DuelScene) -> Screen:
    return duel_screen(scene, request.install_link)


async def _note_seen(request: Request, seen: Duel) -> None:
    duels = request.duels
    await duels.store.note_heard(seen.id, request.user_id, duels.news(seen))


@feature.button
async def open_deals(request: Request, tap: taps.OpenDuelDeals) -> None:
    await _redraw_if_changed(request, await request.duels.load(tap.duel))
    scene = await request.duels.scene(tap.duel)
    if scene.duel.stage is not DuelStage.OVER:
        raise Refused(DuelRefusal.NOT_OVER)
    await _note_seen(request, scene.duel)
    await request.show_page(tap, deal_screen(scene, tap.page, request.user_id))
