"""Leaderboards and seasons."""

from discord import app_commands

from bot.buttons.club import ConfirmEndSeason, EndSeason, ShowBoard
from bot.chat.feature import Feature
from bot.chat.features.game.options import choices
from bot.chat.request import Request
from bot.model.leaderboard import Board, Period, RecordsRefusal
from bot.model.refusal import Refused
from bot.render.club.leaderboard import confirm_new_season, leaderboard_screen
from bot.render.screen import Screen

feature = Feature()


@feature.command("leaderboard", "This server's leaderboards")
@app_commands.describe(
    board="Which board (rating by default)", period="All time by default, and today for the daily"
)
@app_commands.choices(
    board=choices({board.value: board.value for board in Board}),
    period=choices({each.value: each.value for each in Period}),
)
async def leaderboard(request: Request, board: str = "rating", period: str | None = None) -> None:
    period = period or (Period.TODAY if board == Board.DAILY else Period.ALL)
    await request.reply.private(await _page(request, Board(board), Period(period), 0))


@feature.button
async def turn_page(request: Request, tap: ShowBoard) -> None:
    await request.reply.update(await _page(request, tap.board, tap.period, tap.page))


@feature.button
async def end_season(request: Request, tap: EndSeason | ConfirmEndSeason) -> None:
    if not await _may_end_season(request):
        raise Refused(RecordsRefusal.MAY_NOT_END_SEASON)
    if isinstance(tap, EndSeason):
        await request.reply.update(confirm_new_season(tap.season))
        return
    await request.store.leaderboards.new_season(request.interaction.guild_id or 0, tap.season)
    await request.reply.update(await _page(request, Board.SEASON, Period.ALL, 0))


async def _page(request: Request, board: Board, period: Period, number: int) -> Screen:
    guild_id = request.interaction.guild_id
    if guild_id is None:
        raise Refused(RecordsRefusal.NEEDS_SERVER)
    if period == Period.TODAY and board != Board.DAILY:
        raise Refused(RecordsRefusal.NO_BOARD_FOR_TODAY)
    page = await request.store.leaderboards.page(
        guild_id, request.user_id, board, period, number, request.room.now()
    )
    return leaderboard_screen(
        page, request.faces, may_end_season=board == Board.SEASON and await _may_end_season(request)
    )


async def _may_end_season(request: Request) -> bool:
    host = await request.store.nights.latest_host(request.interaction.guild_id or 0)
    return host == request.user_id or await request.runs_events()
