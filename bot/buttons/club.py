"""The buttons of players' cards, leaderboards and club night."""

from bot.buttons.codec import Tap
from bot.model.leaderboard import Board, Period


class ShowRecentGames(Tap, id="recent:0:0:{kind}"):
    kind: str


class ShowBoard(Tap, id="board:0:{page}:{board} {period}", was="board:1:{page}:{board} {period}"):
    board: Board
    period: Period = Period.ALL
    page: int = 0


class EndSeason(Tap, id="new-season:{season}:0:"):
    season: int


class ConfirmEndSeason(Tap, id="new-season:{season}:0:yes"):
    season: int


class JoinNight(Tap, id="night-join:{night}:0:"):
    night: int


class LeaveNight(Tap, id="night-leave:{night}:0:"):
    night: int


class StartNight(Tap, id="night-start:{night}:0:"):
    night: int


class ManageNight(Tap, id="night-manage:{night}:0:"):
    night: int


class EndNight(Tap, id="night-end:{night}:0:"):
    night: int


class SettleTable(Tap, id="settle:{game}:0:"):
    game: int


class SettleAgainstOne(Tap, id="settle:{game}:0:{seat}"):
    game: int
    seat: int


class SettleAgainstBoth(Tap, id="settle:{game}:0:both"):
    game: int
