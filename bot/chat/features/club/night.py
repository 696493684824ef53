"""Club night."""

import discord
from discord import app_commands

from bot.chat.request import Command, Request, TapHandler, served
from bot.model.game import NoResult
from bot.model.night import Night, NightRefusal
from bot.model.refusal import Refused
from bot.render.club.night import MOVED, manage_screen, night_screen, settle_screen
from bot.render.taps import Tap, Verb


@app_commands.command(description="Open a club night here, or bring its standings down")
@app_commands.describe(rounds="How many games each player has (5 by default)")
@served
async def night(request: Request, rounds: app_commands.Range[int, 3, 9] = 5) -> None:
    venue, granted = request.venue(), request.interaction.app_permissions
    if venue.guild_id is None:
        raise Refused(NightRefusal.NEEDS_SERVER)
    if not (granted.embed_links or granted.administrator):
        raise Refused(NightRefusal.NEEDS_EMBEDS)
    may_thread = granted.administrator or (granted.create_public_threads and granted.send_messages_in_threads)
    threaded = (
        may_thread
        and request.interaction.channel is not None
        and request.interaction.channel.type is discord.ChannelType.text
    )
    opened = await request.nights.open(venue, request.player, rounds, threaded=threaded)
    with request.services.noticeboard.standings(opened.id).held():
        if handle := await request.reply.public(night_screen(opened)):
            await request.nights.posted(opened.id, handle.message_id)
            request.publisher.waiting(request.reply)
            if opened.message_id:
                request.publisher.rewrite(venue.channel_id, opened.message_id, MOVED)


async def join(request: Request, tap: Tap) -> None:
    joined = await request.nights.join(tap.subject, request.player)
    await request.reply.private(
        f"You are in{', from the next round' if joined.rounds else ''}. I'll call you to each game."
    )
    request.publisher.waiting(request.reply)


async def leave(request: Request, tap: Tap) -> None:
    left = await request.nights.leave(tap.subject, request.user_id)
    await request.reply.private(
        "You have left." + " Finish or resign any game that you are in." * bool(left.rounds)
    )


async def start(request: Request, tap: Tap) -> None:
    await _hosted(request, tap.subject)
    await request.nights.start(tap.subject)
    await request.reply.private("Round 1 is dealt, and the hands are on their way.")


async def manage(request: Request, tap: Tap) -> None:
    hosted = await _hosted(request, tap.subject)
    scenes = [table.scene() for table in await request.nights.open_tables(hosted)]
    await request.reply.private(manage_screen(hosted, scenes))


async def settle(request: Request, tap: Tap) -> None:
    table = await request.room.table(tap.subject)
    await _hosted(request, table.setup.terms.night.night if table.setup.terms.night else 0)
    table.check_open()
    if tap.detail == "both":
        await table.abandon(NoResult.SETTLED_BY_HOST)
    elif tap.detail in ("0", "1"):
        await table.concede(int(tap.detail))
    else:
        await request.reply.update(settle_screen(table.scene()))
        return
    await request.reply.update("That table is settled.")


async def end(request: Request, tap: Tap) -> None:
    await _hosted(request, tap.subject)
    await request.nights.end(tap.subject)
    await request.reply.update("The night is ended.")


async def _hosted(request: Request, night_id: int) -> Night:
    found = await request.nights.find(night_id)
    moderates = request.moderates and request.interaction.guild_id == found.venue.guild_id
    if request.user_id != found.host.user_id and not moderates:
        raise Refused(NightRefusal.NOT_HOST)
    return found


COMMANDS: list[Command] = [night]
TAPS: dict[Verb, TapHandler] = {
    Verb.JOIN_NIGHT: join,
    Verb.LEAVE_NIGHT: leave,
    Verb.START_NIGHT: start,
    Verb.MANAGE_NIGHT: manage,
    Verb.SETTLE: settle,
    Verb.END_NIGHT: end,
}
