"""Taking a player off a server's leaderboards, and putting them back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.buttons import records as taps
from bot.buttons.club import ShowBoard
from bot.model.leaderboard import Board, BoardPage
from bot.model.player import Player
from bot.render.club.leaderboard import page_tap
from bot.render.names import told_apart
from bot.render.paging import paged
from bot.render.screen import Button, Screen, Style, in_rows, lines, some_rows
from bot.render.words import as_text

# The longest name on a button, so that three buttons fit across a phone.
_SHORT_NAME = 14
_TO_THE_BOARDS = Button("Leaderboards", ShowBoard(Board.RATING))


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
