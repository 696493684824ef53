"""A server's leaderboards, and taking a player off them or putting one back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from bot.buttons import club as taps
from bot.buttons.codec import Tap
from bot.model.player import Player
from bot.model.stats import (
    PROVISIONAL,
    Absence,
    Board,
    BoardEntry,
    BoardPage,
    Period,
    RecordsRefusal,
    SeasonHand,
    SharedLately,
    periods_of,
)
from bot.render.names import drawn_apart, told_apart
from bot.render.paging import as_page, paged
from bot.render.parts import either
from bot.render.pictures.records import Placed, PodiumPicture
from bot.render.refusal import word, word_each
from bot.render.reminders import YESTERDAY
from bot.render.screen import Button, Choice, Menu, Row, Screen, Style, in_rows, lines, row_of, some_rows
from bot.render.words import as_text, counted, ordinal, sentence, show_cards, spelled
from engine.cards import parse_cards
from engine.tournament.honours import FEWEST_ROUNDS, FULL_NIGHT, QUALIFYING_POINTS

_TITLES = {
    Board.RATING: "Ratings",
    Board.WINS: "Wins",
    Board.SKUNKS: "Skunks given",
    Board.HANDS: "Best hands",
    Board.SOLITAIRE: "Solitaire bests",
    Board.SQUARES: "Squares bests",
    Board.DAILY: "The daily",
    Board.SEASON: "Club season",
}
_RANKS_BY = {
    Board.RATING: "From standard games between people",
    Board.WINS: "In standard games between people",
    Board.SKUNKS: "Wins by 31 or more",
    Board.HANDS: "The best hand or crib",
    Board.SOLITAIRE: "Six deals alone",
    Board.SQUARES: "A grid of eight hands",
    Board.DAILY: "The same cards for everyone",
    Board.SEASON: "Points from club nights and leagues",
}
_PERIODS = {
    Period.ALL: "all time",
    Period.MONTH: "this month",
    Period.WEEK: "this week",
    Period.TODAY: "today",
}
_ABSENCES = {
    Absence.TAKEN_OFF: "A moderator has taken you off this server's boards. Your games are still kept.",
    Absence.DAILY_ELSEWHERE: (
        "You began today's daily outside this server, and a daily counts only where it is begun. "
        "Begin tomorrow's here, with `/cribbage daily`."
    ),
}
_THRESHOLD = (
    "-# A club night, a league or ACC qualifying adds your game points if they reach "
    f"{QUALIFYING_POINTS} in {spelled(FULL_NIGHT)} games, "
    f"or that share of fewer: {ceil(QUALIFYING_POINTS * FEWEST_ROUNDS / FULL_NIGHT)} in "
    f"{spelled(FEWEST_ROUNDS)}. It needs four players and {spelled(FEWEST_ROUNDS)} rounds, "
    "and half of your games must be played: dealt ones past half-way, and real-board scores confirmed."
)
_YOU = either(" ← you", ", which is you")

_BETWEEN_PEOPLE = Board.RATING, Board.WINS, Board.SKUNKS
_HOW_TO_GET_ON = {
    Board.SOLITAIRE: "solitaire",
    Board.SQUARES: "squares",
    Board.DAILY: "daily",
    Board.SEASON: "night",
}

# The longest name on a button, so that three buttons fit across a phone.
_SHORT_NAME = 14
# The longest that a step of the podium has room for.
_DRAWN_NAME = 13
_TO_THE_BOARDS = Button("Leaderboards", taps.ShowBoard(Board.RATING))


def leaderboard_screen(
    page: BoardPage, *, may_end_season: bool, may_share: bool, may_manage: bool = False
) -> Screen:
    listed = [_row(page, entry) + (_YOU if entry == page.mine else "") for entry in page.entries]
    if page.mine and page.mine not in page.entries:
        listed += ["…", _row(page, page.mine) + _YOU]
    actions = []
    if may_share and page.entries and not page.later_seasons:
        actions.append(Button("Share", taps.ShareBoard(page.board, page.period, page.number)))
    if page.board is Board.DAILY:
        actions.append(YESTERDAY)
    if may_manage:
        actions.append(Button("Manage", taps.ManageBoard(page.board, page.period, page.number, page.season)))
    when = _season_buttons(page, may_end_season) if page.board is Board.SEASON else _period_menu(page)
    if page.board is Board.SEASON:
        actions.append(Button("Big hands", taps.ShowSeasonHands(page.season)))
        actions.append(Button("Export CSV", taps.ExportSeason(page.season)))
    screen = Screen(
        picture=_podium(page),
        box=_box(page, listed, "" if page.mine else _why_absent(page)),
        rows=some_rows((_board_menu(page),), when, actions),
        words_suffice=True,
    )
    return as_page(screen, page.number, page.pages, partial(page_tap, page))


def page_tap(page: BoardPage, number: int) -> Tap:
    """What opens another page of the same board."""
    if page.board is Board.SEASON:
        return taps.ShowSeason(page.season, number)
    return taps.ShowBoard(page.board, page.period, number)


def _why_absent(page: BoardPage) -> str:
    if page.absence:
        return _ABSENCES[page.absence]
    if page.later_seasons:
        return ""
    command = f"`/cribbage {_HOW_TO_GET_ON.get(page.board, 'challenge')}`"
    games = "standard games between people" if page.board in _BETWEEN_PEOPLE else "games"
    how = (
        f"Its points come from events. Open one with {command}."
        if page.board is Board.SEASON
        else f"Only {games} in this server count. Try {command}."
    )
    return f"-# You are not on it yet. {how}" if page.entries else how


def _box(page: BoardPage, listed: list[str], why_absent: str = "") -> str:
    if page.later_seasons:
        return lines(_heading(page), *listed or ["Nobody is on it."], "*This season is over.*", why_absent)
    empty = "Nobody has given a skunk yet." if page.board is Board.SKUNKS else "Nobody is on it yet."
    threshold = _THRESHOLD if page.board is Board.SEASON else None
    return lines(_heading(page), *listed or [empty], why_absent, threshold)


def shared_board(page: BoardPage, sharer: str) -> Screen:
    """The same for every reader. Its button opens their own copy."""
    listed = [_row(page, entry) for entry in page.entries]
    mine = Button("Where am I?", taps.OpenBoard(page.board, page.period))
    box = lines(_box(page, listed), f"-# Shared by {as_text(sharer)}")
    return Screen(picture=_podium(replace(page, mine=None)), box=box, rows=((mine,),), words_suffice=True)


def _heading(page: BoardPage) -> str:
    return f"### {' · '.join(filter(None, _title_and_period(page)))}"


def _title_and_period(page: BoardPage) -> tuple[str, str]:
    if page.board is Board.SEASON:
        return f"{_TITLES[page.board]} {page.season}", ""
    return _TITLES[page.board], _PERIODS[page.period]


def _podium(page: BoardPage) -> PodiumPicture | None:
    """Only the first page has the leaders."""
    if page.number:
        return None
    leaders = page.entries[:3]
    places = {each.player: each.place for each in (*page.entries, page.mine, *page.namesakes) if each}
    names = drawn_apart(places, lambda player: f"No. {places[player]}", _DRAWN_NAME)
    placed = tuple(Placed(each.place, names[each.player], *_figure(page, each)) for each in leaders)
    footer = f"You are {ordinal(page.mine.place)}" if page.mine else ""
    hand = parse_cards(leaders[0].detail) if leaders and page.board is Board.HANDS else ()
    return PodiumPicture(*_title_and_period(page), placed, footer, hand)


def _period_menu(page: BoardPage) -> Row:
    choices = (
        Choice(sentence(_PERIODS[each]), taps.SwitchPeriod(page.board, each), each is page.period)
        for each in periods_of(page.board)
    )
    return (Menu("Period", tuple(choices)),)


def _season_buttons(page: BoardPage, may_end_season: bool) -> Row:
    before, after = page.season - 1, page.season + 1
    end = Button("Start a new season", taps.EndSeason(page.season))
    return row_of(
        Button(f"Season {before}", taps.SwitchSeason(before)) if before else None,
        Button(f"Season {after}", taps.SwitchSeason(after)) if page.later_seasons else None,
        end if may_end_season and not page.later_seasons else None,
    )


def _board_menu(page: BoardPage) -> Menu:
    def period_on(board: Board) -> Period:
        """A period that the reader chose goes with them to any board that has it."""
        chosen = page.period is not periods_of(page.board)[0]
        return page.period if chosen and page.period in periods_of(board) else periods_of(board)[0]

    choices = (
        Choice(_TITLES[each], taps.SwitchBoard(each, period_on(each)), each is page.board, _RANKS_BY[each])
        for each in Board
    )
    return Menu("Leaderboard", tuple(choices))


def season_hands_page(season: int, hands: Sequence[SeasonHand], number: int) -> Screen:
    names = told_apart(hand.player for hand in hands)
    tally = Counter(hand.points for hand in hands)
    summary = (
        ", ".join(f"{counted(count, 'hand')} of {points}" for points, count in tally.items())
        or "Nobody has held one yet."
    )

    def line(hand: SeasonHand) -> str:
        board = " · real board" if hand.on_real_board else ""
        return f"**{hand.points}** · {as_text(names[hand.player])} · <t:{round(hand.held_at)}:d>{board}"

    def draw(shown: Sequence[SeasonHand]) -> Screen:
        box = lines(
            f"### Season {season}: 24s, 28s and 29s",
            summary,
            *map(line, shown),
            "-# Hands and cribs are added when their event ends, if four people played in it.",
        )
        return Screen(box=box, rows=((Button("Back", taps.ShowSeason(season)),),))

    return paged(hands, draw, number, partial(taps.ShowSeasonHands, season))


def confirm_new_season(season: int) -> Screen:
    start = Button("Start a new season", taps.ConfirmEndSeason(season), Style.DANGER)
    back = Button("Back", taps.ShowBoard(Board.SEASON))
    text = f"**End season {season}?** The next starts from nothing, and this one can still be read."
    return Screen(text, rows=((back, start),))


def _figure(page: BoardPage, entry: BoardEntry) -> tuple[str, str]:
    """What the board ranks by, and the words that follow that."""
    match page.board:
        case Board.RATING:
            return str(entry.value), "(provisional)" if entry.games < PROVISIONAL else ""
        case Board.HANDS:
            return str(entry.value), ""
        case Board.DAILY if page.period is Period.TODAY:
            return f"{entry.value:+}", f"(accuracy {entry.detail})" if entry.detail else ""
        case Board.DAILY:
            return str(entry.value), f"won of {entry.games}"
    return str(entry.value), f"in {counted(entry.games, 'event' if page.board is Board.SEASON else 'game')}"


def _row(page: BoardPage, entry: BoardEntry) -> str:
    value, note = _figure(page, entry)
    figure = f"**{value}** {show_cards(parse_cards(entry.detail)) if page.board is Board.HANDS else note}"
    names = told_apart(each.player for each in (*page.entries, page.mine, *page.namesakes) if each)
    return f"**{entry.place}.** {as_text(names[entry.player])} · {figure.strip()}"


_REFUSALS = {
    RecordsRefusal.BOTS_HAVE_NONE: (
        "Bots keep no record. Your own card shows how you have done against the computer."
    ),
    RecordsRefusal.MAY_NOT_END_SEASON: "Only a moderator, or the server's host role, can start a new season.",
    RecordsRefusal.MAY_NOT_MANAGE: "Only a moderator can take a player off the boards, or put one back.",
    RecordsRefusal.NOT_ON_BOARDS: "That player has no record in this server now.",
    RecordsRefusal.NEEDS_SERVER: "Leaderboards belong to the servers that have added me, so ask in one.",
    RecordsRefusal.NO_BOARD_FOR_TODAY: (
        "Only the daily has a board for today. Choose `week`, `month` or `all`."
    ),
}
word_each(_REFUSALS)
word(SharedLately, lambda it: f"A board was shared lately, here or by you. Try again <t:{it.again_at}:R>.")


def choose_player(page: BoardPage) -> Screen:
    """Buttons, and not a menu of members, which would not list someone who has left the server."""
    names = told_apart((each.player for each in (*page.entries, *page.namesakes)), _SHORT_NAME)
    players = [
        Button(f"{each.place}. {names[each.player]}", taps.TakeOffBoards(each.user_id))
        for each in page.entries
    ]
    others = Button("Back", page_tap(page, page.number)), Button("Put someone back", taps.ShowTakenOff())
    text = "**Take whom off this server's boards?**" if players else "This board has nobody to take off."
    return Screen(text, rows=(*in_rows(players, 3), others))


def confirm_take_off(player: Player) -> Screen:
    assert player.user_id is not None
    text = lines(
        f"**Take {_named(player)} off this server's boards?**",
        "That is every board and every season. They can still play, and nothing is deleted, "
        "so you can put them back. They are told when they next open a board.",
    )
    take_off = Button("Take off", taps.ConfirmTakeOffBoards(player.user_id), Style.DANGER)
    return Screen(text, rows=((replace(_TO_THE_BOARDS, label="Cancel"), take_off),))


def confirm_put_back(player: Player) -> Screen:
    assert player.user_id is not None
    text = lines(
        f"**Put {_named(player)} back on this server's boards?**",
        "All their games will count, including any since they were taken off.",
    )
    put_back = Button("Put back", taps.ConfirmPutOnBoards(player.user_id), Style.GO)
    return Screen(text, rows=((Button("Cancel", taps.ShowTakenOff()), put_back),))


def changed(player: Player, *, taken_off: bool) -> Screen:
    text = f"{_named(player)} is {'off' if taken_off else 'back on'} this server's boards."
    put_back = Button("Put someone back", taps.ShowTakenOff()) if taken_off else None
    return Screen(text, rows=some_rows((_TO_THE_BOARDS, put_back)))


def taken_off_page(players: Sequence[Player], number: int) -> Screen:
    names = told_apart(players, _SHORT_NAME)

    def draw(shown: Sequence[Player]) -> Screen:
        buttons = [Button(names[each], taps.PutOnBoards(each.user_id)) for each in shown if each.user_id]
        text = (
            "**Put whom back on this server's boards?**" if shown else "Nobody is off this server's boards."
        )
        return Screen(text, rows=(*in_rows(buttons, 3), (_TO_THE_BOARDS,)))

    return paged(players, draw, number, taps.ShowTakenOff)


def _named(player: Player) -> str:
    return as_text(told_apart([player])[player])
