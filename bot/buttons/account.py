"""The buttons for a player's settings and data."""

from bot.buttons.codec import Tap
from bot.model.pace import Pace
from bot.model.player import HandPlace


class SetHandPlace(Tap, id="setting:0:0:{place}"):
    place: HandPlace


class SetAlerts(Tap, id="setting:0:0:alerts-{on}"):
    on: bool


class SetWordsOnly(Tap, id="setting:0:0:words-{on}"):
    on: bool


class SetPace(Tap, id="setting:0:0:pace-{pace}"):
    pace: Pace


class LetPaceFit(Tap, id="setting:0:0:pace-fits"): ...


class TurnSettings(Tap, id="settings-page:0:0:{at_the_table}"):
    at_the_table: bool


class SetCountsOwn(Tap, id="setting:0:0:count-{on}"):
    on: bool


class SetAsksFirst(Tap, id="setting:0:0:ask-{on}"):
    on: bool


class SetHearsTalk(Tap, id="setting:0:0:talk-{on}"):
    on: bool


class UnmuteEveryone(Tap, id="setting:0:0:unmute"): ...


class ExportData(Tap, id="export:0:0:"): ...


class DeleteData(Tap, id="delete:0:0:"): ...


class ConfirmDeleteData(Tap, id="delete:0:0:yes"): ...


class KeepData(Tap, id="delete:0:0:no"): ...
