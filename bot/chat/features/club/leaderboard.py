"""Leaderboards, seasons, and who is on them."""

from discord import app_commands

from bot.buttons import club as taps
from bot.chat.request import Feature, Request, choices
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.stats import Board, BoardPage, Period, RecordsRefusal, SharedLately, periods_of
from bot.render.club import leaderboard as screens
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
async def turn_page(request: Request, tap: taps.ShowBoard) -> None:
    await request.reply.update(await _page(request, tap.board, tap.period, tap.page))


@feature.button
async def switch(request: Request, tap: taps.SwitchBoard | taps.SwitchPeriod) -> None:
    await request.reply.update(await _page(request, tap.board, tap.period, 0))


@feature.button
async def open_board(request: Request, tap: taps.OpenBoard) -> None:
    await request.reply.private(await _page(request, tap.board, tap.period, 0))


@feature.button
async def share(request: Request, tap: taps.ShareBoard) -> None:
    request.check_may_share()
    page = await _read(request, tap.board, tap.period, tap.page)
    shares = request.services.board_shares
    limited = ("channel", request.here.channel_id), ("player", request.user_id)
    if again_at := shares.take(request.room.now(), *limited):
        raise Refused(SharedLately(round(again_at)))
    if not await request.reply.public(shared_board(page, request.player.name)):
        shares.give_back(*limited)


@feature.button
async def show_season(request: Request, tap: taps.ShowSeason | taps.SwitchSeason) -> None:
    number = tap.page if isinstance(tap, taps.ShowSeason) else 0
    await request.reply.update(await _page(request, Board.SEASON, Period.ALL, number, tap.season))


@feature.button
async def end_season(request: Request, tap: taps.EndSeason | taps.ConfirmEndSeason) -> None:
    guild_id = _server(request)
    if not await request.runs_events():
        raise Refused(RecordsRefusal.MAY_NOT_END_SEASON)
    if isinstance(tap, taps.ConfirmEndSeason):
        await request.store.leaderboards.new_season(guild_id, tap.season)
    elif (await _read(request, Board.SEASON, Period.ALL, 0)).season == tap.season:
        await request.reply.update(confirm_new_season(tap.season))
        return
    await request.reply.update(await _page(request, Board.SEASON, Period.ALL, 0))


@feature.button
async def manage(request: Request, tap: taps.ManageBoard) -> None:
    _moderated_server(request)
    page = await _read(request, tap.board, tap.period, tap.page, tap.season)
    await request.reply.update(screens.choose_player(page))


@feature.button
async def show_taken_off(request: Request, tap: taps.ShowTakenOff) -> None:
    players = await request.store.members.taken_off(_moderated_server(request))
    await request.reply.update(screens.taken_off_page(players, tap.page))


@feature.button
async def ask_about_player(request: Request, tap: taps.TakeOffBoards | taps.PutOnBoards) -> None:
    ask = screens.confirm_take_off if isinstance(tap, taps.TakeOffBoards) else screens.confirm_put_back
    await request.reply.update(ask(await _member(request, tap.player)))


@feature.button
async def move_player(request: Request, tap: taps.ConfirmTakeOffBoards | taps.ConfirmPutOnBoards) -> None:
    player, taken_off = await _member(request, tap.player), isinstance(tap, taps.ConfirmTakeOffBoards)
    await request.store.members.set_taken_off(_server(request), tap.player, taken_off=taken_off)
    await request.reply.update(screens.changed(player, taken_off=taken_off))


async def _member(request: Request, user_id: int) -> Player:
    if player := await request.store.members.find(_moderated_server(request), user_id):
        return player
    raise Refused(RecordsRefusal.NOT_ON_BOARDS)


async def _page(
    request: Request, board: Board, period: Period, number: int, season: int | None = None
) -> Screen:
    return leaderboard_screen(
        await _read(request, board, period, number, season),
        may_end_season=board is Board.SEASON and await request.runs_events(),
        may_share=request.may_speak,
        may_manage=request.moderates,
    )


async def _read(
    request: Request, board: Board, period: Period, number: int, season: int | None = None
) -> BoardPage:
    guild_id, now = _server(request), request.room.now()
    if period == Period.TODAY and board != Board.DAILY:
        raise Refused(RecordsRefusal.NO_BOARD_FOR_TODAY)
    return await request.store.leaderboards.page(
        guild_id, request.user_id, board, period, number, now, season
    )


def _server(request: Request) -> int:
    if request.guild_id is None:
        raise Refused(RecordsRefusal.NEEDS_SERVER)
    return request.guild_id


def _moderated_server(request: Request) -> int:
    guild_id = _server(request)
    if not request.moderates:
        raise Refused(RecordsRefusal.MAY_NOT_MANAGE)
    return guild_id
