"""Players' cards, and leaderboards."""

import discord
from discord import app_commands

from bot.chat.features.game.options import choices
from bot.chat.request import Command, Request, TapHandler, served
from bot.model.leaderboard import Board, Period, RecordsRefusal
from bot.model.refusal import Refused, RequestRefusal
from bot.render.club.leaderboard import confirm_new_season, leaderboard_screen
from bot.render.club.stats import card_screen, recent_screen
from bot.render.screen import Screen
from bot.render.taps import Tap, Verb
from engine.rules import RULES

_KINDS = [*RULES, "daily", *(f"{name}+muggins" for name in RULES)]


@app_commands.command(description="A player's card: wins, skunks, form and best hands")
@app_commands.describe(
    player="Whose card (yours by default)",
    versus="Add their record against this player",
    game="Which kind of game (standard by default)",
)
@app_commands.choices(game=choices({kind: kind.replace("+", " with ") for kind in _KINDS}))
@served
async def stats(
    request: Request,
    player: discord.User | None = None,
    versus: discord.User | None = None,
    game: str = "standard",
) -> None:
    user, books = player or request.interaction.user, request.store.stats
    if user.bot or (versus and versus.bot):
        raise Refused(RecordsRefusal.BOTS_HAVE_NONE)
    card = await books.card(user.id, game, request.interaction.guild_id, request.room.now())
    rivalry = (versus.display_name, await books.head_to_head(user.id, versus.id, game)) if versus else None
    tallies, solos = await books.tallies(user.id), await request.store.solos.tallies(user.id)
    await request.reply.public(
        await request.drawn(
            card_screen(user.display_name, game, tallies, solos, card, rivalry, request.faces)
        )
    )


async def recent(request: Request, tap: Tap) -> None:
    guild_id = request.interaction.guild_id
    card = await request.store.stats.card(request.user_id, tap.detail, guild_id, request.room.now())
    tables = await request.room.tables(card.recent if card else ())
    await request.reply.private(
        recent_screen([(table.scene(), table.seat_of(request.user_id)) for table in tables], guild_id)
    )


@app_commands.command(description="This server's leaderboards")
@app_commands.describe(
    board="Which board (rating by default)", period="All time by default, and today for the daily"
)
@app_commands.choices(
    board=choices({board.value: board.value for board in Board}),
    period=choices({each.value: each.value for each in Period}),
)
@served
async def leaderboard(request: Request, board: str = "rating", period: str | None = None) -> None:
    period = period or (Period.TODAY if board == Board.DAILY else Period.ALL)
    await request.reply.private(await _page(request, board, period, 0))


async def turn_page(request: Request, tap: Tap) -> None:
    board, period, *_ = [*tap.detail.split(), "", ""]
    await request.reply.update(await _page(request, board, period, tap.prompt))


async def new_season(request: Request, tap: Tap) -> None:
    if not await _may_end_season(request):
        raise Refused(RecordsRefusal.MAY_NOT_END_SEASON)
    if tap.detail != "yes":
        await request.reply.update(confirm_new_season(tap.subject))
        return
    await request.store.leaderboards.new_season(request.interaction.guild_id or 0, tap.subject)
    await request.reply.update(await _page(request, Board.SEASON, Period.ALL, 0))


async def _page(request: Request, board: str, period: str, number: int) -> Screen:
    guild_id = request.interaction.guild_id
    if guild_id is None:
        raise Refused(RecordsRefusal.NEEDS_SERVER)
    if board not in list(Board) or period not in list(Period):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    if period == Period.TODAY and board != Board.DAILY:
        raise Refused(RecordsRefusal.NO_BOARD_FOR_TODAY)
    page = await request.store.leaderboards.page(
        guild_id, request.user_id, Board(board), Period(period), number, request.room.now()
    )
    return leaderboard_screen(
        page, request.faces, may_end_season=board == Board.SEASON and await _may_end_season(request)
    )


async def _may_end_season(request: Request) -> bool:
    host = await request.store.nights.latest_host(request.interaction.guild_id or 0)
    return request.moderates or host == request.user_id


COMMANDS: list[Command] = [stats, leaderboard]
TAPS: dict[Verb, TapHandler] = {Verb.RECENT: recent, Verb.BOARD: turn_page, Verb.NEW_SEASON: new_season}
