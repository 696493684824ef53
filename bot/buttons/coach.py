"""The coach's buttons."""

from collections import Counter
from enum import StrEnum, auto
from typing import Self

from bot.buttons.codec import ListTap, Tap
from bot.buttons.game import GameTap, MoveTap
from bot.model.coach import PuzzleKind
from engine.cards import SUITS, Card, Cards


class AskHint(MoveTap, id="hint:{game}:{prompt}:"): ...


class AcceptHint(AskHint, id="hint!:{game}:{prompt}:"):
    """The player has agreed to the game's being kept apart."""


class AskHintFigures(AskHint, id="hint-figures:{game}:{prompt}:"): ...


class CloseAnswer(Tap, id="close-answer:0:0:"): ...


class BackToHand(GameTap, id="back-to-hand:{game}:0:"): ...


class OpenReview(GameTap, id="review:{game}:0:"): ...


class BackToReview(GameTap, id="review:{game}:0:back"): ...


class ShareReview(GameTap, id="review-share:{game}:0:"): ...


class OpenReplay(ListTap, GameTap, id="replay:{game}:{page}:{paging}"):
    """Each deal is a page."""


class DecisionTap(GameTap):
    # Which of the player's decisions in that game, from 0.
    number: int


class ShowDecision(DecisionTap, id="decision:{game}:{number}:"): ...


class RetryDecision(DecisionTap, id="decision-retry:{game}:{number}:{picked}"):
    picked: Cards = ()


class AnswerDecision(DecisionTap, id="decision-answer:{game}:{number}:{tried}"):
    # Empty for a player who has given up, and asks for the answer.
    tried: Cards = ()


class AskDecisionFigures(DecisionTap, id="decision-figures:{game}:{number}:{tried}"):
    # Empty for the choice that was made in the game.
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


class AskPuzzle(Tap, id="puzzle:{question}:{kind}:{picked}"):
    kind: PuzzleKind
    question: int = 0
    picked: Cards = ()


class AnswerPuzzle(Tap, id="puzzle-answer:{question}:{kind}:{cards}"):
    kind: PuzzleKind
    question: int
    cards: Cards


class AskPuzzleFigures(Tap, id="puzzle-figures:{question}:{kind}:{tried}"):
    kind: PuzzleKind
    question: int
    tried: Cards


class AskThrowFigures(Tap, id="throw-figures:{question}:0:{tried}"):
    question: int
    tried: Cards


class TurnLesson(Tap, id="lesson:0:{page}:"):
    page: int


class LearnStep(StrEnum):
    """In the order that they come."""

    STARTER = auto()
    PLAY = auto()
    PONE = auto()
    DEALER = auto()
    CRIB = auto()
    FLUSH = auto()
    RACE = auto()


# Each of the guided deal's buttons carries every move so far, so the deal is stored nowhere.
class LearnToThrow(Tap, id="learn-throw:0:0:{picked}"):
    picked: Cards = ()


class LearnOn(Tap, id="learn:0:0:{step} {moves}"):
    step: LearnStep
    # The throw, and then each card laid.
    moves: Cards


class ShowMeDeal(GameTap, id="show-me:{game}:{deal}:"):
    deal: int


class ShowMeHand(GameTap, id="show-me-hand:{game}:{deal}:{hand}"):
    deal: int
    # Its place in the show.
    hand: int


class ShowMeInPlace(GameTap, id="show-me-here:{game}:{deal}:{hand}"):
    """On a player's own message of a show, which it replaces."""

    deal: int
    # None for the player's own.
    hand: int | None = None


class BackToShow(GameTap, id="back-to-show:{game}:{deal}:"):
    deal: int


class ShowMeKept(Tap, id="show-me-kept:0:{best}:{tried}"):
    # What the best throw keeps, and what the one that was tried does.
    best: Cards
    tried: Cards


class ShowMeCards(Tap, id="show-me-cards:0:0:{written} {crib} {suits}"):
    # The starter is last. An id has no way to write a card without a suit, so `suits` says if they are real.
    written: Cards
    crib: bool
    suits: bool

    @classmethod
    def of(cls, hand: Cards, starter: Card, *, crib: bool) -> Self:
        seen: Counter[int] = Counter()
        written = []
        for card in (*hand, starter):
            written.append(Card(card.rank, card.suit or SUITS[seen[card.rank]]))
            seen[card.rank] += 1
        return cls(tuple(written), crib, bool(starter.suit))

    @property
    def cards(self) -> Cards:
        return self.written if self.suits else tuple(Card(card.rank, "") for card in self.written)
