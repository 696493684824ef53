from dataclasses import fields
from enum import Enum

import pytest

import bot.chat.router  # noqa: F401 - it brings in every feature, and so every wording
from bot.model.event import StartReading
from bot.model.game import AgainstTheRules
from bot.model.offer import LacksPermission
from bot.model.player import Player
from bot.model.refusal import DetailedRefusal, Refusal, Refused
from bot.model.setup import Setup, Terms
from bot.model.venue import ChannelLoss, LossCause, Permission, Venue
from bot.render.refusal import explain
from engine.errors import CribbageError

MISSING = (Permission.VIEW_CHANNEL, Permission.SEND_MESSAGES_IN_THREADS)
SAMPLES = {
    int: 5,
    tuple[int, ...]: (1, 2, 3),
    Setup: Setup(Terms(), (Player("Ann", 1),), Venue("DM", 1)),
    str: "poker",
    str | None: None,
    tuple[StartReading, ...]: (StartReading(5, "1 Jan 8pm UTC", True),),
    Player: Player("Ann", 1),
    CribbageError: CribbageError("it is not your turn"),
    ChannelLoss: ChannelLoss(LossCause.NO_PERMISSION, MISSING),
    tuple[Permission, ...]: MISSING,
}
PLAIN = [member for kind in Refusal.__subclasses__() if issubclass(kind, Enum) for member in kind]
DETAILED = [kind(*(SAMPLES[each.type] for each in fields(kind))) for kind in DetailedRefusal.__subclasses__()]


@pytest.mark.parametrize("refusal", PLAIN + DETAILED, ids=str)
def test_every_refusal_is_worded_as_a_sentence(refusal):
    assert explain(refusal).endswith(".")


def test_permissions_have_the_names_that_discord_shows():
    assert "the View Channel and Send Messages in Threads permission" in explain(LacksPermission(MISSING))


def test_a_refusal_that_reaches_a_log_names_no_card():
    assert "5H" not in repr(Refused(AgainstTheRules(CribbageError("5H is not in your hand"))))
