"""A page of a leaderboard."""

from functools import partial

from bot.buttons.club import ConfirmEndSeason, EndSeason, ShowBoard
from bot.model.leaderboard import Board, BoardEntry, BoardPage, Period, RecordsRefusal
from bot.model.stats import PROVISIONAL
from bot.render.names import told_apart
from bot.render.paging import as_page
from bot.render.refusal import word_each
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import Faces, as_text, counted, show_cards
from engine.cards import parse_cards

_TITLES = {
    Board.RATING: "Ratings",
    Board.WINS: "Wins",
    Board.SKUNKS: "Skunks given",
    Board.HANDS: "Best hands",
    Board.SOLITAIRE: "Solitaire bests",
    Board.SQUARES: "Squares bests",
    Board.DAILY: "The daily",
}
_PERIODS = {
    Period.ALL: "all time",
    Period.MONTH: "this month",
    Period.WEEK: "this week",
    Period.TODAY: "today",
}
_HOW_TO_GET_ON = {
    Board.SOLITAIRE: "solitaire",
    Board.SQUARES: "squares",
    Board.DAILY: "daily",
    Board.SEASON: "night",
}


def leaderboard_screen(page: BoardPage, faces: Faces, *, may_end_season: bool) -> Screen:
    season = page.board is Board.SEASON
    title = (
        f"Club night season {page.season}" if season else f"{_TITLES[page.board]} · {_PERIODS[page.period]}"
    )
    listed = [_row(page, entry, faces) for entry in page.entries]
    if page.mine is None:
        listed.append(
            f"You are not on it yet. Try `/cribbage {_HOW_TO_GET_ON.get(page.board, 'challenge')}`."
        )
    elif page.mine not in page.entries:
        listed += ["…", _row(page, page.mine, faces)]
    new = Button("Start a new season", EndSeason(page.season), Style.DANGER)
    screen = Screen(box=lines(f"### {title}", *listed), rows=((new,),) if season and may_end_season else ())
    return as_page(screen, page.number, page.pages, partial(ShowBoard, page.board, page.period))


def confirm_new_season(season: int) -> Screen:
    start = Button("Start a new season", ConfirmEndSeason(season), Style.DANGER)
    back = Button("Back", ShowBoard(Board.SEASON))
    return Screen(f"**End season {season}?** The table starts again from nothing.", rows=((back, start),))


def _row(page: BoardPage, entry: BoardEntry, faces: Faces) -> str:
    match page.board:
        case Board.RATING:
            figure = f"**{entry.value}**" + " (provisional)" * (entry.games < PROVISIONAL)
        case Board.HANDS:
            figure = f"**{entry.value}** {show_cards(parse_cards(entry.detail), faces)}"
        case Board.DAILY if page.period is Period.TODAY:
            figure = f"**{entry.value:+}**, accuracy {entry.detail}"
        case Board.DAILY:
            figure = f"won **{entry.value}** of {entry.games}"
        case _:
            played = counted(entry.games, "night" if page.board is Board.SEASON else "game")
            figure = f"**{entry.value}** in {played}"
    names = told_apart(each.player for each in (*page.entries, page.mine, *page.namesakes) if each)
    return f"**{entry.place}.** {as_text(names[entry.player])} · {figure}{' ← you' * (entry == page.mine)}"


_REFUSALS = {
    RecordsRefusal.BOTS_HAVE_NONE: (
        "Bots keep no record. Your own card shows how you have done against the computer."
    ),
    RecordsRefusal.MAY_NOT_END_SEASON: (
        "Only the host of the last night played, or a moderator, can start a new season."
    ),
    RecordsRefusal.NEEDS_SERVER: "Each server has its own leaderboards, so ask in one of those.",
    RecordsRefusal.NO_BOARD_FOR_TODAY: (
        "Only the daily has a board for today. Choose `week`, `month` or `all`."
    ),
}
word_each(_REFUSALS)
