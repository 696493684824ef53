"""The buttons of solitaire and squares."""

from bot.buttons.codec import Tap
from engine.cards import Cards


class PickInSolo(Tap, id="solo-pick:{solo}:0:{picked}"):
    solo: int
    picked: Cards


class ThrowInSolo(Tap, id="solo-move:{solo}:{prompt}:{cards}"):
    solo: int
    prompt: int
    cards: Cards


class PlaceInSolo(Tap, id="solo-move:{solo}:{prompt}:{square}"):
    solo: int
    prompt: int
    square: str


class NewSolo(Tap, id="solo-new:{solo}:0:"):
    solo: int


class GiveUpSolo(Tap, id="solo-quit:{solo}:0:"):
    solo: int


class ShareSolo(Tap, id="solo-share:{solo}:0:"):
    solo: int
