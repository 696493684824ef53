"""The buttons on a game's table and panels."""

from bot.buttons.codec import Tap
from engine.cards import Card, Cards


class GameTap(Tap):
    game: int


class MoveTap(GameTap):
    # Which of the seat's decisions it answers, so that a second tap does nothing.
    prompt: int


class OpenHand(GameTap, id="hand:{game}:0:"): ...


class PickCard(MoveTap, id="pick:{game}:{prompt}:{card}{others}"):
    card: Card
    # Those picked already, which a restart would otherwise forget.
    others: Cards


class UnpickCard(PickCard, id="unpick:{game}:{prompt}:{card}{others}"): ...


class ThrowCards(MoveTap, id="throw:{game}:{prompt}:{cards}"):
    cards: Cards


class PlayCard(MoveTap, id="play:{game}:{prompt}:{card}"):
    card: Card


class QueueCard(MoveTap, id="queue:{game}:{prompt}:{card}"):
    card: Card


class UnqueueCard(MoveTap, id="unqueue:{game}:{prompt}:"): ...


class TurnKeypad(MoveTap, id="keypad:{game}:{prompt}:{start}"):
    start: int


class ClaimPoints(MoveTap, id="count:{game}:{prompt}:{points}"):
    points: int


class CallPoints(MoveTap, id="call:{game}:{prompt}:{points}"):
    # None to agree.
    points: int | None


class CountOwn(GameTap, id="count-own:{game}:{deal}:{crib}-{points}"):
    deal: int
    crib: bool
    # None to leave it to the bot.
    points: int | None


class TurnOwnKeypad(GameTap, id="count-own-keypad:{game}:0:{start}"):
    start: int


class FinishLater(GameTap, id="later:{game}:0:{on}"):
    # False to take the request back.
    on: bool


class AnswerFinishLater(GameTap, id="later-answer:{game}:0:{agreed}"):
    agreed: bool


class NextGame(GameTap, id="next:{game}:0:"): ...


class OpenMore(GameTap, id="more:{game}:0:"): ...


class Resign(GameTap, id="resign:{game}:0:"): ...


class ConfirmResign(GameTap, id="resign!:{game}:{skunk}:"):
    # What the player was warned that it would cost.
    skunk: int


class CallOff(GameTap, id="call-off!:{game}:0:"): ...


class KeepPlaying(GameTap, id="stay:{game}:0:"): ...


class ClaimGame(GameTap, id="claim:{game}:0:"): ...


class ConfirmClaim(GameTap, id="claim!:{game}:{late}:"):
    # How many players were said to lose by it.
    late: int


class AskToEndGame(GameTap, id="end:{game}:0:"): ...


class EndGame(GameTap, id="end!:{game}:0:"): ...


class ResumeMatch(GameTap, id="resume:{game}:0:"): ...


class Rematch(GameTap, id="rematch:{game}:0:"): ...


class CheckShuffle(GameTap, id="shuffle:{game}:0:"): ...


class TurnOpenGames(Tap, id="games:0:{page}:"):
    page: int


class TurnGamesToEnd(Tap, id="games-to-end:0:{page}:"):
    page: int


class BringDown(GameTap, id="down:{game}:0:"): ...
