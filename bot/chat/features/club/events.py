"""Club nights and tournaments: opening one, joining it, reading it, and running it."""

import math
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.buttons import club as taps
from bot.chat.request import Feature, Request, choices
from bot.chat.start_time.moments import read_start, read_weekly
from bot.model.event import LONGEST_EVENT_NAME, ClubEvent, EventOptions, EventRefusal, HomeThread
from bot.model.refusal import Refused
from bot.play.club.changes import check_may_end, check_may_remove, check_options, contender
from bot.render.club.events import bracket, managing, part, spreadsheet
from bot.render.club.events.archive import EVENTS_A_PAGE, events_page
from bot.render.club.events.event import event_screen, qualifying_page, standings_page, tables_page
from bot.render.screen import Screen
from engine.tournament.state import Format

_FORMATS = {
    "knockout": "knockout: lose a match and you are out",
    "acc": "acc: qualifying rounds, then a seeded knockout",
    "league": "league: everyone plays everyone, over days or weeks",
}

_REAL_BOARDS = "Everyone plays on real boards and enters the scores, with no clocks"

feature = Feature()


@feature.command("night", "Open a club night here, or bring its standings down")
@app_commands.describe(
    rounds="How many games each player has (5 by default)",
    start="Like: 8pm ET, or every Tuesday 7pm London (by default, when you tap Start)",
    real_boards=_REAL_BOARDS,
)
@app_commands.rename(real_boards="real-boards")
async def night(
    request: Request,
    rounds: app_commands.Range[int, 3, 9] | None = None,
    start: app_commands.Range[str, 1, 100] | None = None,
    real_boards: bool | None = None,
) -> None:
    options, now = EventOptions(length=rounds, real_boards=real_boards), request.room.now()
    if start is not None:
        weekly = read_weekly(start, now)
        options = replace(options, starts_at=weekly.at if weekly else read_start(start, now), weekly=weekly)
    await _open(request, Format.NIGHT, options)


@feature.command(
    "tournament", "Open a knockout, an ACC tournament or a league here, or bring its message down"
)
@app_commands.describe(
    format="How it is played",
    name="What to call it",
    best_of="Games in each playoff match (1 by default)",
    start="Like: in 2 hours, 8pm ET, Friday 19:30 London (by default, when you tap Start)",
    rounds="acc: how many qualifying rounds (5 by default)",
    days="league: days from one round to the next (7 by default)",
    real_boards=_REAL_BOARDS,
)
@app_commands.rename(best_of="best-of", real_boards="real-boards")
@app_commands.choices(format=choices(_FORMATS))
async def tournament(
    request: Request,
    format: str,
    name: app_commands.Range[str, 1, LONGEST_EVENT_NAME] | None = None,
    best_of: Literal[1, 3, 5] | None = None,
    start: app_commands.Range[str, 1, 100] | None = None,
    rounds: app_commands.Range[int, 1, 9] | None = None,
    days: app_commands.Range[int, 1, 28] | None = None,
    real_boards: bool | None = None,
) -> None:
    starts_at = None if start is None else read_start(start, request.room.now())
    options = EventOptions(
        " ".join((name or "").split()) or None, rounds, best_of, days, starts_at, real_boards=real_boards
    )
    await _open(request, Format(format), options)


async def _open(request: Request, format: Format, options: EventOptions) -> None:
    venue, granted = await request.venue(), request.interaction.app_permissions
    if venue.guild_id is None:
        raise Refused(EventRefusal.NEEDS_SERVER)
    if not (granted.embed_links or granted.administrator):
        raise Refused(EventRefusal.NEEDS_EMBEDS)
    check_options(format, options)
    event = await request.store.events.open_in(venue.channel_id, format)
    if event is None:
        await request.check_may_open_events()
        here = request.interaction.channel
        thread = HomeThread(here.parent_id, here.is_private()) if isinstance(here, discord.Thread) else None
        event = await request.events.open(venue, request.player, format, options, thread)
    publisher = request.services.standings.of(event.id)
    with publisher.held():
        if not options.hold_for(event) and not event.tournament.begun and await may_run(request, event):
            event = await request.events.amend(event.id, options, request.player)
        await publisher.answer_with(event, request.reply)
    request.publishers.waiting(request.reply)
    if not options.hold_for(event):
        await request.reply.private(managing.not_changed(event))


@feature.button
async def join(request: Request, tap: taps.JoinEvent) -> None:
    await request.reply.private(part.welcome(await request.events.join(tap.event, request.player)))
    request.publishers.waiting(request.reply)


@feature.button
async def leave(request: Request, tap: taps.LeaveEvent) -> None:
    event = await request.events.find(tap.event)
    entrant = contender(event, request.user_id)
    if event.tournament.begun and (event.has_real_boards or event.format is not Format.NIGHT):
        await request.reply.private(part.confirm_leave(event, entrant))
    else:
        await request.reply.private(await _leave(request, event.id))


@feature.button
async def leave_confirmed(request: Request, tap: taps.ConfirmLeaveEvent) -> None:
    await request.reply.update(await _leave(request, tap.event))


async def _leave(request: Request, event_id: int) -> Screen:
    event = await request.events.leave(event_id, request.user_id)
    entrant = event.entrant(request.user_id)
    assert entrant is not None
    return part.farewell(event, entrant)


@feature.button
async def stay(request: Request, tap: taps.StayInEvent) -> None:
    await request.reply.update(part.STAYING)


@feature.button
async def show_standings(request: Request, tap: taps.ShowStandings) -> None:
    # It is opened by More, under a message that has shown the first page already.
    page = tap.page if tap.turns else 1
    await request.show_page(tap, standings_page(await _readable(request, tap.event), page))


@feature.button
async def show_qualifying(request: Request, tap: taps.ShowQualifying) -> None:
    await request.show_page(tap, qualifying_page(await _readable(request, tap.event), tap.page))


@feature.button
async def show_tables(request: Request, tap: taps.ShowEventTables) -> None:
    event = await _readable(request, tap.event)
    scenes = {key: table.scene() for key, table in (await request.events.open_tables(event)).items()}
    await request.show_page(tap, tables_page(event, scenes, tap.page))


@feature.button
async def show_bracket(request: Request, tap: taps.ShowBracket) -> None:
    event = await _readable(request, tap.event)
    page = tap.page if tap.turns else bracket.page_for(event, event.entrant(request.user_id))
    await request.show_page(tap, bracket.bracket_page(event, page))


@feature.button
async def show_card(request: Request, tap: taps.ShowEventCard) -> None:
    event = await _readable(request, tap.event)
    entrant = event.entrant(request.user_id)
    if entrant is None or entrant not in event.tournament.draw:
        raise Refused(EventRefusal.NO_CARD)
    games = {key: table.id for key, table in (await request.events.open_tables(event, entrant)).items()}
    await request.show_page(tap, part.card_page(event, entrant, games, tap.page))


@feature.button
async def export(request: Request, tap: taps.ExportStandings | taps.ExportEveryGame) -> None:
    as_file = spreadsheet.standings_file if isinstance(tap, taps.ExportStandings) else spreadsheet.games_file
    await request.reply.private(as_file(await _readable(request, tap.event)))


@feature.command("events", "This server's tournaments and club nights, past and present")
async def events(request: Request) -> None:
    await request.reply.private(await _events_page(request, 0))


@feature.button
async def turn_events(request: Request, tap: taps.TurnEvents) -> None:
    await request.reply.update(await _events_page(request, tap.page))


@feature.button
async def open_event(request: Request, tap: taps.OpenEvent) -> None:
    await request.reply.private(await request.drawn(event_screen(await _readable(request, tap.event))))


async def _events_page(request: Request, page: int) -> Screen:
    if not request.guild_id:
        raise Refused(EventRefusal.NEEDS_SERVER)
    guild_id, size = request.server().id, EVENTS_A_PAGE
    pages = max(1, math.ceil(await request.store.events.count_listed(guild_id) / size))
    page = min(page, pages - 1)
    listed = await request.store.events.listed(guild_id, page * size, size)
    return events_page([each if _may_read(request, each) else None for each in listed], page, pages)


async def _readable(request: Request, event_id: int) -> ClubEvent:
    """The event, open or over, if the asker may read it. Those who had a part in it may, even from a DM."""
    found = await request.store.events.load(event_id)
    if found and found.involves(request.user_id):
        return found
    if found is None or found.venue.guild_id != request.guild_id:
        raise Refused(EventRefusal.UNKNOWN)
    if not _may_read(request, found):
        raise Refused(EventRefusal.OUT_OF_SIGHT)
    return found


def _may_read(request: Request, event: ClubEvent) -> bool:
    """Whether the asker had a part in it, or can see its channel. If the channel is deleted, anyone may."""
    user, thread = request.interaction.user, event.home_thread
    if event.involves(user.id) or request.here.channel_id == event.venue.channel_id:
        return True
    if not isinstance(user, discord.Member) or (thread and thread.private):
        return False
    channel = request.server().get_channel_or_thread(thread.parent_id if thread else event.venue.channel_id)
    return channel is None or channel.permissions_for(user).view_channel


@feature.button
async def start(request: Request, tap: taps.StartEvent) -> None:
    event = await hosted(request, tap.event)
    if event.starts_at and not event.tournament.begun:
        await request.reply.private(managing.confirm_start(event))
        return
    await request.events.start(tap.event)
    await request.reply.private(managing.begun(event))


@feature.button
async def start_early(request: Request, tap: taps.ConfirmStartEvent) -> None:
    event = await hosted(request, tap.event)
    await request.events.start(tap.event)
    await request.reply.update(managing.begun(event))


@feature.button
async def manage(request: Request, tap: taps.ManageEvent) -> None:
    event = await hosted(request, tap.event)
    games = {key: table.id for key, table in (await request.events.open_tables(event)).items()}
    await request.show_page(tap, managing.manage_page(event, games, tap.page))


@feature.button
async def settle(
    request: Request, tap: taps.SettleTable | taps.SettleAgainstOne | taps.SettleAgainstBoth
) -> None:
    table = await request.room.table(tap.game)
    event = await hosted(request, (await request.events.event_of(table)).id)
    table.check_open()
    if isinstance(tap, taps.SettleTable):
        await request.reply.update(managing.settle_screen(event, table.scene(), request.user_id))
        return
    await request.events.settle(
        table, tap.seat if isinstance(tap, taps.SettleAgainstOne) else None, request.player
    )
    await say_done(request, event.id, "That table is settled.")


@feature.button
async def choose_to_remove(request: Request, tap: taps.ChooseToRemove) -> None:
    await request.reply.update(managing.choose_to_remove(await hosted(request, tap.event), tap.page))


@feature.button
async def ask_about(request: Request, tap: taps.AskToRemove | taps.AskToHandOver) -> None:
    event = await hosted(request, tap.event)
    if tap.entrant not in event.tournament.playing:
        raise Refused(EventRefusal.PLAYER_GONE)
    if isinstance(tap, taps.AskToHandOver):
        await request.reply.update(managing.confirm_hand_over(event, tap.entrant))
        return
    check_may_remove(event, tap.entrant, request.player)
    await request.reply.update(managing.confirm_remove(event, tap.entrant, request.user_id))


@feature.button
async def remove(request: Request, tap: taps.RemoveEntrant) -> None:
    await hosted(request, tap.event)
    await request.events.remove(tap.event, tap.entrant, request.player)
    await say_done(request, tap.event, "That player has been removed.")


@feature.button
async def choose_host(request: Request, tap: taps.ChooseHost) -> None:
    await request.reply.update(
        managing.choose_host(await hosted(request, tap.event), request.user_id, tap.page)
    )


@feature.button
async def ask_to_take_over(request: Request, tap: taps.AskToTakeOver) -> None:
    await request.reply.update(managing.confirm_hand_over(await hosted(request, tap.event), None))


@feature.button
async def hand_over(request: Request, tap: taps.HandOver | taps.TakeOver) -> None:
    await hosted(request, tap.event)
    await request.events.hand_over(
        tap.event, tap.entrant if isinstance(tap, taps.HandOver) else None, request.player
    )
    await say_done(request, tap.event, "It has been handed over.")


@feature.button
async def add_guests(request: Request, tap: taps.AddGuests) -> None:
    event = await hosted(request, tap.event)
    if typed := await request.filled_in(tap, managing.guests_form(event)):
        event = await request.events.add_guests(tap.event, typed["names"], request.player)
        await answer_in_private(request, managing.guests_added(event))


@feature.button
async def stop_repeating(request: Request, tap: taps.AskToStopRepeating | taps.StopRepeating) -> None:
    event = await hosted(request, tap.event)
    if isinstance(tap, taps.AskToStopRepeating) and event.weekly:
        await request.reply.update(managing.confirm_stop_repeating(event))
        return
    await request.events.stop_repeating(tap.event, request.player)
    await say_done(request, tap.event, "It will not come round again.")


@feature.button
async def ask_to_end(request: Request, tap: taps.AskToEndEvent) -> None:
    event = await hosted(request, tap.event)
    check_may_end(event, request.player)
    await request.reply.update(managing.confirm_end(event, request.user_id, request.room.now()))


@feature.button
async def end(request: Request, tap: taps.EndEvent) -> None:
    await hosted(request, tap.event)
    await request.events.end(tap.event, request.player)
    await request.reply.update("It has been ended.")


async def may_run(request: Request, event: ClubEvent) -> bool:
    here = request.guild_id == event.venue.guild_id
    return request.user_id == event.host.user_id or (here and await request.runs_events())


async def hosted(request: Request, event_id: int) -> ClubEvent:
    event = await request.events.find(event_id)
    if not await may_run(request, event):
        raise Refused(EventRefusal.NOT_NIGHTS_HOST if event.format is Format.NIGHT else EventRefusal.NOT_HOST)
    return event


async def say_done(request: Request, event_id: int, what: str) -> None:
    """Say what was done, with a button back to Manage if they can still manage the event."""
    event = await request.store.events.load(event_id)
    goes_on = event and not event.tournament.over and await may_run(request, event)
    await request.reply.update(managing.done(event, what) if event and goes_on else what)


async def answer_in_private(request: Request, screen: Screen) -> None:
    """In place of the message that was tapped, unless others can see that."""
    reply = request.reply
    await (reply.update if reply.tapped_privately or reply.tapped_a_dm else reply.private)(screen)
