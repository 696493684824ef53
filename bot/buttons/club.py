"""The buttons of players' cards and histories, leaderboards, club nights and tournaments."""

from bot.buttons.codec import ListTap, Tap
from bot.buttons.game import GameTap
from bot.model.stats import Board, Period
from engine.tournament.fixtures import GameKey


class PlayerTap(Tap):
    player: int


class EventTap(Tap):
    event: int


class ShowRecentGames(Tap, id="recent:0:0:{kind}"):
    kind: str


class ShowMyCard(Tap, id="card:0:0:{kind}"):
    kind: str


class ShowAllRecords(ListTap, PlayerTap, id="records:{player}:{page}:open{paging}"): ...


class ShowFigures(PlayerTap, id="figures:{player}:{rival}:{kind}"):
    kind: str
    # 0 for a card with no rival on it.
    rival: int = 0


class ShowBoard(Tap, id="board:0:{page}:{board} {period}"):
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


# Club night came first, and its ids serve every event.
class JoinEvent(EventTap, id="night-join:{event}:0:"): ...


class LeaveEvent(EventTap, id="night-leave:{event}:0:"): ...


class ConfirmLeaveEvent(EventTap, id="night-leave:{event}:0:yes"): ...


class StayInEvent(EventTap, id="night-leave:{event}:0:no"): ...


class StartEvent(EventTap, id="night-start:{event}:0:"): ...


class ConfirmStartEvent(EventTap, id="night-start:{event}:0:yes"): ...


class EventPage(EventTap):
    page: int


class ShowStandings(ListTap, EventTap, id="night-standings:{event}:{page}:open{paging}"): ...


class ShowEventTables(ListTap, EventTap, id="night-tables:{event}:{page}:open{paging}"): ...


class ShowEventCard(ListTap, EventTap, id="event-card:{event}:{page}:open{paging}"): ...


class ShowBracket(ListTap, EventTap, id="event-bracket:{event}:{page}:open{paging}"): ...


class ShowQualifying(ListTap, EventTap, id="event-qualifying:{event}:{page}:open{paging}"): ...


class ExportStandings(EventTap, id="event-export:{event}:0:standings"): ...


class ExportEveryGame(EventTap, id="event-export:{event}:0:games"): ...


class OpenEvent(EventTap, id="event:{event}:0:"): ...


class TurnEvents(Tap, id="events:0:{page}:"):
    page: int


class ManageEvent(ListTap, EventTap, id="night-manage:{event}:{page}:{paging}"): ...


class EntrantTap(EventTap):
    entrant: int


class ChooseToRemove(EventPage, id="event-remove:{event}:{page}:"): ...


class AskToRemove(EntrantTap, id="event-remove:{event}:{entrant}:ask"): ...


class RemoveEntrant(EntrantTap, id="event-remove:{event}:{entrant}:yes"): ...


class ChooseHost(EventPage, id="event-host:{event}:{page}:"): ...


class AskToHandOver(EntrantTap, id="event-host:{event}:{entrant}:ask"): ...


class HandOver(EntrantTap, id="event-host:{event}:{entrant}:yes"): ...


class AskToTakeOver(EventTap, id="event-take:{event}:0:ask"): ...


class TakeOver(EventTap, id="event-take:{event}:0:yes"): ...


class AskToEndEvent(EventTap, id="night-end:{event}:0:ask"): ...


class EndEvent(EventTap, id="night-end:{event}:0:"): ...


class SettleTable(GameTap, id="settle:{game}:0:"): ...


class SettleAgainstOne(GameTap, id="settle:{game}:0:{seat}"):
    seat: int


class SettleAgainstBoth(GameTap, id="settle:{game}:0:both"): ...


class AddGuests(EventTap, id="event-guests:{event}:0:"): ...


class AskToStopRepeating(EventTap, id="night-weekly:{event}:0:ask"): ...


class StopRepeating(EventTap, id="night-weekly:{event}:0:stop"): ...


class AskToFinishEvent(EventTap, id="event-finish:{event}:0:ask"): ...


class FinishEvent(EventTap, id="event-finish:{event}:0:yes"): ...


class UseRealBoard(EventTap, id="event-board:{event}:0:"): ...


class OpenScores(EventTap, id="event-scores:{event}:0:mine"): ...


class ShowScores(EventPage, id="event-scores:{event}:{page}:"): ...


class ChooseToCorrect(EventPage, id="event-correct:{event}:{page}:"): ...


class EventTableTap(EventTap):
    key: GameKey


class AgreeToRealBoard(EventTableTap, id="event-board:{event}:0:{key}"): ...


class EnterScore(EventTableTap, id="event-score:{event}:0:{key}"): ...


class CorrectScore(EventTableTap, id="event-correct:{event}:0:{key}"): ...


class ConfirmScore(EventTableTap, id="event-confirm:{event}:{mark}:{key}"):
    mark: int


class DisputeScore(EventTableTap, id="event-dispute:{event}:{mark}:{key}"):
    mark: int


class AskToSettleRealTable(EventTableTap, id="event-settle:{event}:0:{key}"): ...


class SettleRealTable(EventTableTap, id="event-settle!:{event}:{loser}:{key}"):
    # None for both.
    loser: int | None


class PairTap(Tap):
    one: int
    other: int


class ShowHistory(ListTap, PairTap, id="history:{one}:{page}:{other}{paging}"): ...


class ShowSeason(Tap, id="season:{season}:{page}:"):
    season: int
    page: int = 0


class SwitchSeason(Tap, id="season-switch:{season}:0:"):
    season: int


class ShowSeasonHands(Tap, id="season-hands:{season}:{page}:"):
    season: int
    page: int = 0


class ExportSeason(Tap, id="season-export:{season}:0:"):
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


class ShowRivals(Tap, id="rivals:0:0:"): ...


class ShowRivalry(PlayerTap, id="rivalry:{player}:0:"): ...


class EnterBoardGame(PairTap, id="board-game:{one}:{other}:"): ...


class TakeBackBoardGame(PairTap, id="board-game-back:{one}:{other}:{meeting}"):
    meeting: int


class EnterTally(PairTap, id="tally:{one}:{other}:"): ...


class WithdrawTally(PairTap, id="tally-withdraw:{one}:{other}:"): ...


class ConfirmWithdrawTally(PairTap, id="tally-withdraw:{one}:{other}:yes {games}"):
    # In the tally that was asked about, in case another has since replaced it.
    games: int


class KeepTally(Tap, id="tally-keep:0:0:"): ...
