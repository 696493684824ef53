"""The buttons of solitaire and squares."""

from bot.buttons.codec import Tap
from engine.cards import Cards


class SoloTap(Tap):
    solo: int


class PickInSolo(SoloTap, id="solo-pick:{solo}:0:{picked}"):
    picked: Cards


class ThrowInSolo(SoloTap, id="solo-move:{solo}:{prompt}:{cards}"):
    prompt: int
    cards: Cards


class PlaceInSolo(SoloTap, id="solo-move:{solo}:{prompt}:{square}"):
    prompt: int
    square: str


class NewSolo(SoloTap, id="solo-new:{solo}:0:"): ...


class GiveUpSolo(SoloTap, id="solo-quit:{solo}:0:"): ...


class ConfirmGiveUpSolo(SoloTap, id="solo-quit!:{solo}:0:"): ...


class KeepPlayingSolo(SoloTap, id="solo-stay:{solo}:0:"): ...


class StartSolo(Tap, id="solo-start:0:0:{kind}"):
    kind: str


class ShareSolo(SoloTap, id="solo-share:{solo}:0:"): ...
