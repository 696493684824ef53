"""A page of a leaderboard."""

from functools import partial

from bot.buttons.club import (
    ConfirmEndSeason,
    EndSeason,
    OpenBoard,
    ShareBoard,
    ShowBoard,
    SwitchBoard,
    SwitchPeriod,
)
from bot.model.leaderboard import (
    Board,
    BoardEntry,
    BoardPage,
    Period,
    RecordsRefusal,
    SharedLately,
    periods_of,
)
from bot.model.stats import PROVISIONAL
from bot.render.names import told_apart
from bot.render.paging import as_page
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.words import Faces, as_text, counted, sentence, show_cards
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
_EMPTY = "Nobody is on it yet."
_HOW_TO_GET_ON = {
    Board.SOLITAIRE: "solitaire",
    Board.SQUARES: "squares",
    Board.DAILY: "daily",
    Board.SEASON: "night",
}


def leaderboard_screen(page: BoardPage, faces: Faces, *, may_end_season: bool, may_share: bool) -> Screen:
    listed = [_row(page, entry, faces) + " ← you" * (entry == page.mine) for entry in page.entries]
    how = f"Try `/cribbage {_HOW_TO_GET_ON.get(page.board, 'challenge')}`."
    absent = f"You are not on it yet. {how}" if page.entries else how
    if page.mine and page.mine not in page.entries:
        listed += ["…", f"{_row(page, page.mine, faces)} ← you"]
    actions = []
    if may_share and page.entries:
        actions.append(Button("Share", ShareBoard(page.board, page.period, page.number), Style.GO))
    if may_end_season:
        actions.append(Button("Start a new season", EndSeason(page.season), Style.DANGER))
    boards = _board_buttons(page)
    # A phone has room for four short labels in a row, or three long ones.
    rows = some_rows(_period_buttons(page), tuple(boards[:4]), tuple(boards[4:7]), (*boards[7:], *actions))
    screen = Screen("" if page.mine else absent, box=lines(_heading(page), *listed or [_EMPTY]), rows=rows)
    return as_page(screen, page.number, page.pages, partial(ShowBoard, page.board, page.period))


def shared_board(page: BoardPage, faces: Faces, sharer: str) -> Screen:
    """The same for every reader. Its button opens their own copy."""
    listed = [_row(page, entry, faces) for entry in page.entries] or [_EMPTY]
    mine = Button("Where am I?", OpenBoard(page.board, page.period))
    return Screen(f"-# Shared by {as_text(sharer)}", box=lines(_heading(page), *listed), rows=((mine,),))


def _heading(page: BoardPage) -> str:
    if page.board is Board.SEASON:
        return f"### Club night season {page.season}"
    return f"### {_TITLES[page.board]} · {_PERIODS[page.period]}"


def _period_buttons(page: BoardPage) -> Row:
    periods = periods_of(page.board)
    return tuple(
        Button(sentence(each), SwitchPeriod(page.board, each), _lit(each is page.period))
        for each in periods
        if len(periods) > 1
    )


def _board_buttons(page: BoardPage) -> list[Button]:
    def period_on(board: Board) -> Period:
        """A period that the reader chose goes with them to any board that has it."""
        chosen = page.period is not periods_of(page.board)[0]
        return page.period if chosen and page.period in periods_of(board) else periods_of(board)[0]

    return [
        Button(sentence(each), SwitchBoard(each, period_on(each)), _lit(each is page.board)) for each in Board
    ]


def _lit(chosen: bool) -> Style:
    return Style.CHOSEN if chosen else Style.PLAIN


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
    return f"**{entry.place}.** {as_text(names[entry.player])} · {figure}"


_REFUSALS = {
    RecordsRefusal.BOTS_HAVE_NONE: (
        "Bots keep no record. Your own card shows how you have done against the computer."
    ),
    RecordsRefusal.MAY_NOT_END_SEASON: (
        "Only the host of the last night played, or a moderator, can start a new season."
    ),
    RecordsRefusal.MAY_NOT_SHARE: "You can share it only in a channel where you can send messages.",
    RecordsRefusal.NEEDS_SERVER: "Each server has its own leaderboards, so ask in one of those.",
    RecordsRefusal.NO_BOARD_FOR_TODAY: (
        "Only the daily has a board for today. Choose `week`, `month` or `all`."
    ),
}
word_each(_REFUSALS)
word(SharedLately, lambda it: f"A board was shared lately, here or by you. Try again <t:{it.again_at}:R>.")
