"""The buttons of a pair's history, of past seasons, and of a moderator's say over the leaderboards."""

from bot.buttons.codec import Tap
from bot.model.leaderboard import Board, Period


class OpenHistory(Tap, id="history:{one}:0:{other}"):
    one: int
    other: int


class TurnHistory(Tap, id="history-page:{rival}:{page}:"):
    rival: int
    page: int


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


class TakeOffBoards(Tap, id="board-member:{player}:0:off"):
    player: int


class ConfirmTakeOffBoards(TakeOffBoards, id="board-member!:{player}:0:off"): ...


class PutOnBoards(Tap, id="board-member:{player}:0:on"):
    player: int


class ConfirmPutOnBoards(PutOnBoards, id="board-member!:{player}:0:on"): ...
