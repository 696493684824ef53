"""The daily game, earlier days' tables, and reminders."""

from datetime import date

from bot.buttons import daily as taps
from bot.buttons.help import PlayDaily
from bot.chat.features.game.starting import open_here
from bot.chat.publish.notifier import Importance, Notice
from bot.chat.request import Feature, Request
from bot.model.daily import DailyRefusal, day_of
from bot.model.refusal import Refused, RequestRefusal
from bot.play.daily import PLAYER
from bot.play.game.table import Table
from bot.render.daily import played_today, still_open
from bot.render.day_table import best_game_screen, day_table_screen
from bot.render.reminders import STOPPED, started_screen

feature = Feature()


@feature.command("daily", "Today's game against the expert, with the same cards for everyone")
async def daily(request: Request) -> None:
    table, new = await request.daily.take_up(request.player, await request.venue())
    await (request.publishers.open_game(table, request.reply) if new else _return_to(request, table))
    await _mention_earlier_days(request)


@feature.button
async def play(request: Request, _: PlayDaily) -> None:
    request.count_as_command()
    table, new = await request.daily.take_up(request.player, await request.venue())
    await (open_here if new else _return_to)(request, table)
    await _mention_earlier_days(request)


async def _return_to(request: Request, table: Table) -> None:
    if table.result is None:
        await request.seat_publisher(table, PLAYER).open(request.reply)
    else:
        placing = await request.daily.placing(table)
        reminded = await request.services.reminders.are_on(request.user_id)
        await request.reply.private(played_today(table.setup, placing, request.guild_id, reminded=reminded))


async def _mention_earlier_days(request: Request) -> None:
    if dailies := await request.daily.left_open(request.user_id):
        await request.reply.private(still_open(dailies))


@feature.button
async def show_day_table(request: Request, tap: taps.OpenYesterday | taps.ShowDayTable) -> None:
    request.count_as_command()
    turns = isinstance(tap, taps.ShowDayTable)
    day = _earlier_day(request, tap.day if isinstance(tap, taps.ShowDayTable) else _yesterday(request))
    table = await request.daily.day_table(day, request.guild_id, request.user_id)
    is_latest = day.toordinal() == _yesterday(request)
    screen = day_table_screen(table, is_latest=is_latest, read_in_server=request.guild_id is not None)
    await (request.reply.update if turns else request.reply.private)(screen)


@feature.button
async def replay_best(request: Request, tap: taps.ReplayBestDaily) -> None:
    day = _earlier_day(request, tap.day)
    table, best = await request.daily.best_game(day, request.guild_id, request.user_id)
    await request.show_page(tap, best_game_screen(day, table.scene(), best, tap.page))


def _yesterday(request: Request) -> int:
    return day_of(request.room.now()).toordinal() - 1


def _earlier_day(request: Request, ordinal: int) -> date:
    if not 0 < ordinal <= _yesterday(request):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    return date.fromordinal(ordinal)


@feature.button
async def start_reminders(request: Request, _: taps.StartReminders) -> None:
    request.count_as_command()
    reminders = request.services.reminders
    first_at = reminders.first_at()
    screen = started_screen(first_at)
    # Only a DM shows that they can be sent one, and nobody should count on reminders that cannot come.
    if request.here.shared and not await reminders.are_on(request.user_id):
        notice = Notice(request.interaction.id, screen, importance=Importance.SILENT)
        if not await request.services.notifier.notify_now(request.user_id, notice):
            raise Refused(DailyRefusal.NO_DM)
    await reminders.start(request.user_id, first_at)
    await request.reply.private(screen)


@feature.button
async def stop_reminders(request: Request, _: taps.StopReminders) -> None:
    await request.services.reminders.stop(request.user_id)
    await request.reply.private(STOPPED)
