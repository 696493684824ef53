"""The coach's buttons."""

from bot.buttons.codec import Tap
from bot.buttons.game import MoveTap
from engine.cards import Cards


class AskHint(MoveTap, id="hint:{game}:{prompt}:"):
    pass


class OpenReview(Tap, id="review:{game}:0:"):
    game: int


class BackToReview(Tap, id="review:{game}:0:back"):
    game: int


class RetryMistake(Tap, id="retry:{game}:{mistake}:{picked}"):
    game: int
    mistake: int
    picked: Cards = ()


class AnswerMistake(Tap, id="retry-answer:{game}:{mistake}:{tried}"):
    game: int
    mistake: int
    tried: Cards = ()


class GetGameFile(Tap, id="file:{game}:0:"):
    game: int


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
