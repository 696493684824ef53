"""The guided deal's buttons. Each carries every move so far, so the deal is stored nowhere."""

from enum import StrEnum, auto

from bot.buttons.codec import Tap
from engine.cards import Cards


class LearnStep(StrEnum):
    """In the order that they come."""

    STARTER = auto()
    PLAY = auto()
    PONE = auto()
    DEALER = auto()
    CRIB = auto()
    RACE = auto()


class LearnToThrow(Tap, id="learn-throw:0:0:{picked}"):
    picked: Cards = ()


class LearnOn(Tap, id="learn:0:0:{step} {moves}"):
    step: LearnStep
    # The throw, and then each card laid.
    moves: Cards
