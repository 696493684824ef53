"""The record books: players' cards, how two people stand, leaderboards and seasons."""

import discord
from discord import app_commands

from bot.buttons import club as taps
from bot.buttons.club import ShowAllRecords, ShowHistory, ShowRecentGames
from bot.buttons.help import OpenMyStats
from bot.chat.request import Feature, Request, choices, player_of
from bot.model.counting import CountingRecord
from bot.model.origin import RECORDS
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.stats import Board, BoardPage, Period, RecordsRefusal, RivalryRefusal, SharedLately, periods_of
from bot.render.club import leaderboard as screens
from bot.render.club.events.archive import titles_line
from bot.render.club.events.spreadsheet import season_file
from bot.render.club.leaderboard import confirm_new_season, leaderboard_screen, shared_board
from bot.render.club.rivalry import MOST_RIVALS, history_screen, rivals_screen, with_rivalry
from bot.render.club.stats import Career, card_screen, figures_screen, recent_screen, records_page
from bot.render.duel.result import duel_record
from bot.render.screen import Screen
from engine.rules import STANDARD

Someone = discord.User | discord.Member

_CHARTED_GAMES = 50

feature = Feature()


@feature.command("stats", "A player's card: wins, skunks, form and best hands")
@app_commands.describe(
    player="Whose card (yours by default)",
    versus="Lead with their lifetime score against this player",
    game="Which kind of game (standard by default)",
)
@app_commands.choices(game=choices({kind: kind.replace("+", " with ") for kind in RECORDS}))
async def stats(
    request: Request,
    player: discord.User | None = None,
    versus: discord.User | None = None,
    game: str = "standard",
) -> None:
    user = player or request.interaction.user
    if user.bot or (versus and versus.bot):
        raise Refused(RecordsRefusal.BOTS_HAVE_NONE)
    in_public = await may_name(request, user, versus)
    screen = await _card(request, player_of(user), game, player_of(versus) if versus else None)
    if versus:
        both_here = request.here.channel_id if in_public and request.here.shared else None
        request.services.histories.note_card(player_of(user), player_of(versus), both_here)
    await (request.reply.public if in_public else request.reply.private)(screen)


@feature.button
async def open_my_card(request: Request, _: OpenMyStats) -> None:
    request.count_as_command()
    await request.reply.private(await _card(request, request.player, STANDARD.kind))


@feature.button
async def turn_my_card(request: Request, tap: taps.ShowMyCard) -> None:
    """A public card is everyone's, so its reader gets a private one."""
    request.count_as_command()
    answer = request.reply.update if request.reply.tapped_privately else request.reply.private
    await answer(await _card(request, request.player, tap.kind))


@feature.button
async def show_rivals(request: Request, _: taps.ShowRivals) -> None:
    request.count_as_command()
    rivalries, user_id = request.store.rivalries, request.user_id
    rivals = await rivalries.rivals(user_id, MOST_RIVALS)
    scores = [(each, await rivalries.between(user_id, each.user_id)) for each in rivals if each.user_id]
    await request.reply.private(rivals_screen(scores))


@feature.button
async def show_rivalry(request: Request, tap: taps.ShowRivalry) -> None:
    request.count_as_command()
    rival = await request.store.rivalries.rival(request.user_id, tap.player)
    if rival is None or tap.player == request.user_id:
        raise Refused(RivalryRefusal.STRANGER)
    await request.reply.private(await _card(request, request.player, STANDARD.kind, rival))


@feature.button
async def show_figures(request: Request, tap: taps.ShowFigures) -> None:
    request.count_as_command()
    # A button holds no names, and this page needs none.
    player, rival = Player("", tap.player), Player("", tap.rival) if tap.rival else None
    await request.reply.private(figures_screen(await _career(request, player, tap.kind, rival)))


async def _card(request: Request, player: Player, kind: str, rival: Player | None = None) -> Screen:
    career = await _career(request, player, kind, rival)
    screen = card_screen(
        career, own=player.user_id == request.user_id, in_server=request.guild_id is not None
    )
    return await led_by_rivalry(request, screen, player, rival) if rival else screen


async def _career(request: Request, player: Player, kind: str, rival: Player | None) -> Career:
    store, user_id = request.store, player.user_id
    assert user_id is not None
    own, versus = user_id == request.user_id, None
    if rival and rival.user_id:
        versus = rival, await store.stats.head_to_head(user_id, rival.user_id, kind)
    return Career(
        player,
        kind,
        card=await store.stats.card(user_id, kind, request.guild_id, request.room.now()),
        tallies=await store.stats.tallies(user_id),
        solos=await store.solos.tallies(user_id),
        versus=versus,
        titles=titles_line(await store.events.titles(user_id), request.guild_id),
        duels=duel_record(await request.duels.store.outcomes(user_id)),
        # Reviews are private, so a card has its accuracy only when its own player asks for it.
        accuracies=await store.coaching.accuracies(user_id, kind, _CHARTED_GAMES) if own else (),
        counting=await store.counting.record(user_id) if own else CountingRecord(),
    )


@feature.button
async def show_records(request: Request, tap: ShowAllRecords) -> None:
    tallies = await request.store.stats.tallies(tap.player)
    solos = await request.store.solos.tallies(tap.player)
    await request.show_page(tap, records_page(tap.player, tallies, solos, tap.page))


@feature.button
async def recent(request: Request, tap: ShowRecentGames) -> None:
    guild_id = request.guild_id
    card = await request.store.stats.card(request.user_id, tap.kind, guild_id, request.room.now())
    tables = await request.room.tables(card.recent if card else ())
    await request.reply.private(
        recent_screen([(table.scene(), table.seat_of(request.user_id)) for table in tables], guild_id)
    )


async def may_name(request: Request, user: Someone, versus: Someone | None) -> bool:
    """Whether their card may be shown to everyone here, and not just to the asker. It refuses for a stranger.

    A command's option accepts any user's id, so it does not prove that the asker knows that user.
    """
    rivalries, me = request.store.rivalries, request.user_id
    here = request.guild_id, request.here.channel_id
    in_public = True
    for each in filter(None, (user, versus)):
        # Discord may not say who is in a DM, but whoever has played there is.
        if _is_here(request, each) or (
            not request.guild_id and await rivalries.have_met_in(me, each.id, *here)
        ):
            continue
        if not await rivalries.have_met(me, each.id):
            raise Refused(RivalryRefusal.STRANGER)
        in_public = False
    if versus and versus.id == user.id:
        raise Refused(RivalryRefusal.SAME_PLAYER)
    if (
        versus
        and me not in (user.id, versus.id)
        and not await rivalries.have_met_in(user.id, versus.id, *here)
    ):
        raise Refused(RivalryRefusal.NOT_MET_HERE)
    # The bot's own DM has no other reader.
    return in_public or request.interaction.context.dm_channel


def _is_here(request: Request, user: Someone) -> bool:
    recipients = getattr(request.interaction.channel, "recipients", ())
    return isinstance(user, discord.Member) or user in (request.interaction.user, *recipients)


async def led_by_rivalry(request: Request, card: Screen, player: Player, rival: Player) -> Screen:
    assert player.user_id is not None
    assert rival.user_id is not None
    rivalry = await request.store.rivalries.between(player.user_id, rival.user_id)
    duels = await request.duels.store.score(player.user_id, rival.user_id)
    offline = await request.store.rivalries.offline(player.user_id, rival.user_id)
    return with_rivalry(card, player, rival, rivalry, offline, duels)


@feature.button
async def show_history(request: Request, tap: ShowHistory) -> None:
    if request.user_id not in (tap.one, tap.other):
        raise Refused(RivalryRefusal.NOT_THEIR_HISTORY)
    rival_id = tap.other if request.user_id == tap.one else tap.one
    page = await request.store.rivalries.history(request.user_id, rival_id, tap.page)
    scenes = [table.scene() for table in await request.room.tables(page.games)]
    rival = await request.services.histories.rival(request.user_id, rival_id)
    await request.show_page(
        tap, history_screen(page, scenes, request.user_id, rival_id, rival.player if rival else None)
    )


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
async def show_season_hands(request: Request, tap: taps.ShowSeasonHands) -> None:
    hands = await request.store.events.season_hands(_server(request), tap.season)
    await request.reply.update(screens.season_hands_page(tap.season, hands, tap.page))


@feature.button
async def export_season(request: Request, tap: taps.ExportSeason) -> None:
    request.count_as_command()
    entries = await request.store.leaderboards.whole_season(_server(request), tap.season)
    hands = await request.store.events.season_hands(_server(request), tap.season)
    await request.reply.private(season_file(tap.season, entries, hands))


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
