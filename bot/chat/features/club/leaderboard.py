"""Leaderboards and seasons."""

import discord
from discord import app_commands

from bot.buttons.club import (
    ConfirmEndSeason,
    EndSeason,
    OpenBoard,
    ShareBoard,
    ShowBoard,
    SwitchBoard,
    SwitchPeriod,
)
from bot.chat.feature import Feature
from bot.chat.features.game.options import choices
from bot.chat.request import Request
from bot.model.leaderboard import Board, BoardPage, Period, RecordsRefusal, SharedLately, periods_of
from bot.model.refusal import Refused
from bot.render.club.leaderboard import confirm_new_season, leaderboard_screen, shared_board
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
    period = period or periods_of(Board(board))[0]
    await request.reply.private(await _page(request, Board(board), Period(period), 0))


@feature.button
async def turn_page(request: Request, tap: ShowBoard) -> None:
    await request.reply.update(await _page(request, tap.board, tap.period, tap.page))


@feature.button
async def switch(request: Request, tap: SwitchBoard | SwitchPeriod) -> None:
    await request.reply.update(await _page(request, tap.board, tap.period, 0))


@feature.button
async def open_board(request: Request, tap: OpenBoard) -> None:
    await request.reply.private(await _page(request, tap.board, tap.period, 0))


@feature.button
async def share(request: Request, tap: ShareBoard) -> None:
    if not _may_speak(request):
        raise Refused(RecordsRefusal.MAY_NOT_SHARE)
    page = await _read(request, tap.board, tap.period, tap.page)
    shares = request.services.board_shares
    limited = ("channel", request.interaction.channel_id), ("player", request.user_id)
    if again_at := shares.take(request.room.now(), *limited):
        raise Refused(SharedLately(round(again_at)))
    if not await request.reply.public(shared_board(page, request.public_faces, request.player.name)):
        shares.give_back(*limited)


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
    page = await _read(request, board, period, number)
    may_end_season = board == Board.SEASON and await _may_end_season(request)
    return leaderboard_screen(
        page, request.faces, may_end_season=may_end_season, may_share=_may_speak(request)
    )


async def _read(request: Request, board: Board, period: Period, number: int) -> BoardPage:
    guild_id = request.interaction.guild_id
    if guild_id is None:
        raise Refused(RecordsRefusal.NEEDS_SERVER)
    if period == Period.TODAY and board != Board.DAILY:
        raise Refused(RecordsRefusal.NO_BOARD_FOR_TODAY)
    return await request.store.leaderboards.page(
        guild_id, request.user_id, board, period, number, request.room.now()
    )


def _may_speak(request: Request) -> bool:
    """Buttons work even in a channel that its readers cannot write in."""
    granted, in_thread = (
        request.interaction.permissions,
        isinstance(request.interaction.channel, discord.Thread),
    )
    return granted.send_messages_in_threads if in_thread else granted.send_messages


async def _may_end_season(request: Request) -> bool:
    host = await request.store.nights.latest_host(request.interaction.guild_id or 0)
    return host == request.user_id or await request.runs_events()
