"""The coach's buttons."""

from bot.buttons.codec import Tap
from bot.buttons.game import GameTap, MoveTap
from engine.cards import Cards


class AskHint(MoveTap, id="hint:{game}:{prompt}:"): ...


class OpenReview(GameTap, id="review:{game}:0:"): ...


class BackToReview(GameTap, id="review:{game}:0:back"): ...


class RetryMistake(GameTap, id="retry:{game}:{mistake}:{picked}"):
    mistake: int
    picked: Cards = ()


class AnswerMistake(GameTap, id="retry-answer:{game}:{mistake}:{tried}"):
    mistake: int
    tried: Cards = ()


class GetGameFile(GameTap, id="file:{game}:0:"): ...


class AskCountDrill(Tap, id="count-drill:{question}:{keys_from}:"):
    question: int = 0
    keys_from: int = 0


class AnswerCountDrill(Tap, id="count-answer:{question}:0:{total}"):
    question: int
    total: int


class AskThrowDrill(Tap, id="throw-drill:{question}:0:{picked}"):
    question: int = 0
    picked: Cards = ()


class AnswerThrowDrill(Tap, id="throw-answer:{question}:0:{cards}"):
    question: int
    cards: Cards


class TurnLesson(Tap, id="lesson:0:{page}:", was="lesson:0:{page}:back"):
    page: int
