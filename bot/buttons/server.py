"""The buttons of `/cribbage-setup`."""

from bot.buttons.codec import Tap
from bot.model.server import TableStyle


class SetStyle(Tap, id="setup-style:0:0:{style}"):
    style: TableStyle


class SetComputerPublic(Tap, id="setup-computer:0:0:{public}"):
    public: bool


class SetOwnWords(Tap, id="setup-talk:0:0:{allowed}"):
    allowed: bool


class AllowHere(Tap, id="setup-here:0:0:{allowed}"):
    allowed: bool


class AllowAnywhere(Tap, id="setup-anywhere:0:0:"): ...


class ClearHostRole(Tap, id="setup-no-role:0:0:"): ...
