"""The buttons of table talk."""

from bot.buttons.game import GameTap
from bot.model.talk import StockLine


class OpenTalk(GameTap, id="say:{game}:0:"): ...


class SayStockLine(GameTap, id="say:{game}:0:{line}"):
    line: StockLine


class SayOwnWords(GameTap, id="say-own:{game}:0:"): ...


class Mute(GameTap, id="mute:{game}:{seat}:{on}"):
    seat: int
    on: bool


class MuteAll(GameTap, id="mute-all:{game}:0:{on}"):
    on: bool
