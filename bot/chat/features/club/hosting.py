"""Running an event: for its host, the server's host role and moderators."""

from bot.buttons import club as taps
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.event import ClubEvent, EventRefusal
from bot.model.refusal import Refused
from bot.play.club.changes import check_may_end, check_may_remove
from bot.render.club.events import hosting
from bot.render.screen import Screen
from engine.tournament.state import Format

feature = Feature()

_BEGUN = "It has begun, and the hands are on their way."


@feature.button
async def start(request: Request, tap: taps.StartEvent) -> None:
    event = await _hosted(request, tap.event)
    if event.starts_at and not event.tournament.begun:
        await request.reply.private(hosting.confirm_start(event))
        return
    await request.events.start(tap.event)
    await request.reply.private(_BEGUN)


@feature.button
async def start_early(request: Request, tap: taps.ConfirmStartEvent) -> None:
    await _hosted(request, tap.event)
    await request.events.start(tap.event)
    await request.reply.update(_BEGUN)


@feature.button
async def manage(request: Request, tap: taps.ManageEvent) -> None:
    await request.reply.private(await _manage_page(request, tap.event, 0))


@feature.button
async def turn_manage(request: Request, tap: taps.TurnManage) -> None:
    await request.reply.update(await _manage_page(request, tap.event, tap.page))


async def _manage_page(request: Request, event_id: int, page: int) -> Screen:
    event = await _hosted(request, event_id)
    games = {key: table.id for key, table in (await request.events.open_tables(event)).items()}
    return hosting.manage_page(event, games, page)


@feature.button
async def settle(
    request: Request, tap: taps.SettleTable | taps.SettleAgainstOne | taps.SettleAgainstBoth
) -> None:
    table = await request.room.table(tap.game)
    event = await _hosted(request, (await request.events.event_of(table)).id)
    table.check_open()
    if isinstance(tap, taps.SettleTable):
        await request.reply.update(hosting.settle_screen(event, table.scene(), request.user_id))
        return
    await request.events.settle(
        table, tap.seat if isinstance(tap, taps.SettleAgainstOne) else None, request.player
    )
    await _done(request, event.id, "That table is settled.")


@feature.button
async def choose_to_remove(request: Request, tap: taps.ChooseToRemove) -> None:
    await request.reply.update(hosting.choose_to_remove(await _hosted(request, tap.event), tap.page))


@feature.button
async def ask_about(request: Request, tap: taps.AskToRemove | taps.AskToHandOver) -> None:
    event = await _hosted(request, tap.event)
    if tap.entrant not in event.tournament.playing:
        raise Refused(EventRefusal.PLAYER_GONE)
    if isinstance(tap, taps.AskToHandOver):
        await request.reply.update(hosting.confirm_hand_over(event, tap.entrant))
        return
    check_may_remove(event, tap.entrant, request.player)
    await request.reply.update(hosting.confirm_remove(event, tap.entrant, request.user_id))


@feature.button
async def remove(request: Request, tap: taps.RemoveEntrant) -> None:
    await _hosted(request, tap.event)
    await request.events.remove(tap.event, tap.entrant, request.player)
    await _done(request, tap.event, "That player has been removed.")


@feature.button
async def choose_host(request: Request, tap: taps.ChooseHost) -> None:
    await request.reply.update(
        hosting.choose_host(await _hosted(request, tap.event), request.user_id, tap.page)
    )


@feature.button
async def ask_to_take_over(request: Request, tap: taps.AskToTakeOver) -> None:
    await request.reply.update(hosting.confirm_hand_over(await _hosted(request, tap.event), None))


@feature.button
async def hand_over(request: Request, tap: taps.HandOver | taps.TakeOver) -> None:
    await _hosted(request, tap.event)
    await request.events.hand_over(
        tap.event, tap.entrant if isinstance(tap, taps.HandOver) else None, request.player
    )
    await _done(request, tap.event, "It has been handed over.")


@feature.button
async def ask_to_end(request: Request, tap: taps.AskToEndEvent) -> None:
    event = await _hosted(request, tap.event)
    check_may_end(event, request.player)
    await request.reply.update(hosting.confirm_end(event, request.user_id))


@feature.button
async def end(request: Request, tap: taps.EndEvent) -> None:
    await _hosted(request, tap.event)
    await request.events.end(tap.event, request.player)
    await request.reply.update("It has been ended.")


async def may_run(request: Request, event: ClubEvent) -> bool:
    here = request.guild_id == event.venue.guild_id
    return request.user_id == event.host.user_id or (here and await request.runs_events())


async def _hosted(request: Request, event_id: int) -> ClubEvent:
    event = await request.events.find(event_id)
    if not await may_run(request, event):
        raise Refused(EventRefusal.NOT_NIGHTS_HOST if event.format is Format.NIGHT else EventRefusal.NOT_HOST)
    return event


async def _done(request: Request, event_id: int, what: str) -> None:
    """Say what was done, with a button back to Manage if they can still manage the event."""
    event = await request.store.events.load(event_id)
    goes_on = event and not event.tournament.over and await may_run(request, event)
    await request.reply.update(hosting.done(event, what) if event and goes_on else what)
