"""Open games, settings and help."""

from dataclasses import replace

from discord import app_commands

from bot.chat.request import Command, Request, TapHandler, served
from bot.model.player import HandPlace
from bot.model.refusal import Refused, RequestRefusal
from bot.play.game.table import Table
from bot.render.account.settings import settings_screen
from bot.render.game.listing import open_games
from bot.render.help import HELP
from bot.render.taps import Tap, Verb


@app_commands.command(description="Your open games")
@served
async def games(request: Request) -> None:
    seats = [(table.scene(), seat) for table, seat in await _open_seats(request)]
    await request.reply.private(open_games(seats, request.interaction.guild_id))


@app_commands.command(description="Choose where your hand goes, and whether you get turn alerts")
@served
async def settings(request: Request) -> None:
    await request.reply.private(settings_screen(await request.store.players.preferences(request.user_id)))


async def change_setting(request: Request, tap: Tap) -> None:
    before = await request.store.players.preferences(request.user_id)
    match tap.detail:
        case "dm" | "channel":
            after = replace(before, hand_place=HandPlace(tap.detail))
        case "alerts-on" | "alerts-off":
            after = replace(before, alerts=tap.detail == "alerts-on")
        case _:
            raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.store.players.save_preferences(request.user_id, after)
    await request.reply.update(settings_screen(after))
    if tap.detail == after.hand_place:
        for table, seat in await _open_seats(request):
            if table.scene().has_table and not table.result:
                await request.publisher.hand(table, seat, request.reply).move_to(after.hand_place)


@app_commands.command(name="help", description="The commands, and how a game goes")
@served
async def help_page(request: Request) -> None:
    await request.reply.private(HELP)


async def _open_seats(request: Request) -> list[tuple[Table, int]]:
    tables = await request.room.tables(await request.store.games.open_for(request.user_id))
    return [(table, table.seat_of(request.user_id)) for table in tables]


COMMANDS: list[Command] = [games, settings, help_page]
TAPS: dict[Verb, TapHandler] = {Verb.SETTING: change_setting}
