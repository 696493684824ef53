"""The buttons of a pair's history, of past seasons, and of a moderator's say over the leaderboards."""

from bot.buttons.codec import Tap
from bot.buttons.paging import ListTap
from bot.model.leaderboard import Board, Period


class PlayerTap(Tap):
    player: int


class PairTap(Tap):
    one: int
    other: int


class ShowHistory(ListTap, PairTap, id="history:{one}:{page}:{other}{paging}"): ...


class ShowSeason(Tap, id="season:{season}:{page}:"):
    season: int
    page: int = 0


class SwitchSeason(Tap, id="season-switch:{season}:0:"):
    season: int


class ManageBoard(Tap, id="board-manage:{season}:{page}:{board} {period}"):
    board: Board
    period: Period
    page: int
    season: int


class ShowTakenOff(Tap, id="board-off:0:{page}:"):
    page: int = 0


class TakeOffBoards(PlayerTap, id="board-member:{player}:0:off"): ...


class ConfirmTakeOffBoards(TakeOffBoards, id="board-member!:{player}:0:off"): ...


class PutOnBoards(PlayerTap, id="board-member:{player}:0:on"): ...


class ConfirmPutOnBoards(PutOnBoards, id="board-member!:{player}:0:on"): ...
