"""The buttons of players' cards, leaderboards and club night."""

from bot.buttons.codec import Tap
from bot.buttons.game import GameTap
from bot.model.leaderboard import Board, Period


class NightTap(Tap):
    night: int


class ShowRecentGames(Tap, id="recent:0:0:{kind}"):
    kind: str


class OpenAllRecords(Tap, id="records:{player}:0:open"):
    player: int


class TurnAllRecords(Tap, id="records:{player}:{page}:"):
    player: int
    page: int


class ShowBoard(Tap, id="board:0:{page}:{board} {period}", was="board:1:{page}:{board} {period}"):
    board: Board
    period: Period = Period.ALL
    page: int = 0


class SwitchBoard(Tap, id="board-switch:0:0:{board} {period}"):
    board: Board
    period: Period


class SwitchPeriod(SwitchBoard, id="board-period:0:0:{board} {period}"): ...


class OpenBoard(SwitchBoard, id="board-open:0:0:{board} {period}"): ...


class ShareBoard(ShowBoard, id="board-share:0:{page}:{board} {period}"): ...


class EndSeason(Tap, id="new-season:{season}:0:"):
    season: int


class ConfirmEndSeason(Tap, id="new-season:{season}:0:yes"):
    season: int


class JoinNight(NightTap, id="night-join:{night}:0:"): ...


class LeaveNight(NightTap, id="night-leave:{night}:0:"): ...


class StartNight(NightTap, id="night-start:{night}:0:"): ...


class ManageNight(NightTap, id="night-manage:{night}:0:"): ...


class TurnManage(NightTap, id="night-manage:{night}:{page}:turn"):
    page: int


class OpenStandings(NightTap, id="night-standings:{night}:0:open"): ...


class TurnStandings(NightTap, id="night-standings:{night}:{page}:"):
    page: int


class OpenNightTables(NightTap, id="night-tables:{night}:0:open"): ...


class TurnNightTables(NightTap, id="night-tables:{night}:{page}:"):
    page: int


class EndNight(NightTap, id="night-end:{night}:0:"): ...


class SettleTable(GameTap, id="settle:{game}:0:"): ...


class SettleAgainstOne(GameTap, id="settle:{game}:0:{seat}"):
    seat: int


class SettleAgainstBoth(GameTap, id="settle:{game}:0:both"): ...
