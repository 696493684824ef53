"""Club night."""

import discord
from discord import app_commands

from bot.buttons import club as taps
from bot.chat.failures import may_use_threads
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.game import NoResult
from bot.model.night import Night, NightRefusal
from bot.model.origin import EventGame
from bot.model.refusal import Refused
from bot.render.club.night import (
    MOVED,
    manage_screen,
    night_screen,
    settle_screen,
    standings_page,
    tables_page,
)

feature = Feature()


@feature.command("night", "Open a club night here, or bring its standings down")
@app_commands.describe(rounds="How many games each player has (5 by default)")
async def night(request: Request, rounds: app_commands.Range[int, 3, 9] = 5) -> None:
    venue, granted = await request.venue(), request.interaction.app_permissions
    if venue.guild_id is None:
        raise Refused(NightRefusal.NEEDS_SERVER)
    if not (granted.embed_links or granted.administrator):
        raise Refused(NightRefusal.NEEDS_EMBEDS)
    if not await request.nights.find_in(venue.channel_id):
        await request.check_may_open_events()
    may_thread = may_use_threads(granted)
    threaded = may_thread and getattr(request.interaction.channel, "type", None) is discord.ChannelType.text
    opened = await request.nights.open(venue, request.player, rounds, threaded=threaded)
    with request.services.standings.of(opened.id).held():
        if handle := await request.reply.public(night_screen(opened)):
            await request.nights.posted(opened.id, handle.message_id)
            request.publishers.waiting(request.reply)
            if opened.message_id:
                request.services.sender.rewrite(venue.channel_id, opened.message_id, MOVED)


@feature.button
async def join(request: Request, tap: taps.JoinNight) -> None:
    joined = await request.nights.join(tap.night, request.player)
    await request.reply.private(
        f"You are in{', from the next round' if joined.rounds else ''}. I'll call you to each game."
    )
    request.publishers.waiting(request.reply)


@feature.button
async def leave(request: Request, tap: taps.LeaveNight) -> None:
    left = await request.nights.leave(tap.night, request.user_id)
    await request.reply.private(
        "You have left." + " Finish or resign any game that you are in." * bool(left.rounds)
    )


@feature.button
async def start(request: Request, tap: taps.StartNight) -> None:
    await _hosted(request, tap.night)
    await request.nights.start(tap.night)
    await request.reply.private("Round 1 has begun, and the hands are on their way.")


@feature.button
async def manage(request: Request, tap: taps.ManageNight) -> None:
    hosted = await _hosted(request, tap.night)
    await request.reply.private(manage_screen(hosted, await request.nights.open_games(hosted)))


@feature.button
async def turn_manage(request: Request, tap: taps.TurnManage) -> None:
    hosted = await _hosted(request, tap.night)
    await request.reply.update(manage_screen(hosted, await request.nights.open_games(hosted), tap.page))


@feature.button
async def open_standings(request: Request, tap: taps.OpenStandings) -> None:
    await request.reply.private(standings_page(await _held_here(request, tap.night), 1))


@feature.button
async def turn_standings(request: Request, tap: taps.TurnStandings) -> None:
    await request.reply.update(standings_page(await _held_here(request, tap.night), tap.page))


@feature.button
async def open_tables(request: Request, tap: taps.OpenNightTables) -> None:
    await request.reply.private(tables_page(await _held_here(request, tap.night), 0))


@feature.button
async def turn_tables(request: Request, tap: taps.TurnNightTables) -> None:
    await request.reply.update(tables_page(await _held_here(request, tap.night), tap.page))


@feature.button
async def settle(
    request: Request, tap: taps.SettleTable | taps.SettleAgainstOne | taps.SettleAgainstBoth
) -> None:
    table = await request.room.table(tap.game)
    origin = table.setup.terms.origin
    await _hosted(request, origin.event if isinstance(origin, EventGame) else 0)
    table.check_open()
    match tap:
        case taps.SettleTable():
            await request.reply.update(settle_screen(table.scene()))
            return
        case taps.SettleAgainstOne():
            await table.concede(tap.seat)
        case taps.SettleAgainstBoth():
            await table.abandon(NoResult.SETTLED_BY_HOST)
    await request.reply.update("That table is settled.")


@feature.button
async def end(request: Request, tap: taps.EndNight) -> None:
    await _hosted(request, tap.night)
    await request.nights.end(tap.night)
    await request.reply.update("The night is ended.")


async def _held_here(request: Request, night_id: int) -> Night:
    """Even if it is over, since its final cards can still be read."""
    found = await request.store.nights.load(night_id)
    if found is None or found.venue.guild_id != request.interaction.guild_id:
        raise Refused(NightRefusal.OVER)
    return found


async def _hosted(request: Request, night_id: int) -> Night:
    found = await request.nights.find(night_id)
    moderates = request.interaction.guild_id == found.venue.guild_id and await request.runs_events()
    if request.user_id != found.host.user_id and not moderates:
        raise Refused(NightRefusal.NOT_HOST)
    return found
