"""The coach's buttons."""

from bot.buttons.codec import Tap
from bot.buttons.game import GameTap, MoveTap
from bot.model.coach import PuzzleKind
from engine.cards import Cards


class AskHint(MoveTap, id="hint:{game}:{prompt}:"): ...


class OpenReview(GameTap, id="review:{game}:0:"): ...


class BackToReview(GameTap, id="review:{game}:0:back"): ...


class ShareReview(GameTap, id="review-share:{game}:0:"): ...


class OpenReplay(GameTap, id="replay:{game}:0:"): ...


class ReplayDeal(GameTap, id="replay-deal:{game}:{deal}:"):
    deal: int


class DecisionTap(GameTap):
    # Which of the player's decisions in that game, from 0.
    number: int


class ShowDecision(DecisionTap, id="decision:{game}:{number}:"): ...


class RetryDecision(DecisionTap, id="decision-retry:{game}:{number}:{picked}"):
    picked: Cards = ()


class AnswerDecision(DecisionTap, id="decision-answer:{game}:{number}:{tried}"):
    tried: Cards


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


class AskPuzzle(Tap, id="puzzle:{question}:{kind}:{picked}"):
    kind: PuzzleKind
    question: int = 0
    picked: Cards = ()


class AnswerPuzzle(Tap, id="puzzle-answer:{question}:{kind}:{cards}"):
    kind: PuzzleKind
    question: int
    cards: Cards


class TurnLesson(Tap, id="lesson:0:{page}:"):
    page: int
