from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.chat.failures import Fault, Outlook, channel_loss, fault_of


def http(status, code=0, message=""):
    return discord.HTTPException(
        SimpleNamespace(status=status, reason=""), {"code": code, "message": message}
    )


@pytest.mark.parametrize(
    ("error", "outlook"),
    [
        (http(503), Outlook.PASSING),
        (http(500, 10003), Outlook.PASSING),
        (http(429), Outlook.PASSING),
        (http(403, 40003), Outlook.PASSING),
        (discord.RateLimited(250), Outlook.PASSING),
        (TimeoutError(), Outlook.PASSING),
        (aiohttp.ServerDisconnectedError(), Outlook.PASSING),
        (http(404, 10003), Outlook.LASTING),
        (http(403, 50007), Outlook.LASTING),
        (http(401, 50027), Outlook.LASTING),
        (http(401), Outlook.UNKNOWN),
        (http(403), Outlook.UNKNOWN),
        (http(404), Outlook.UNKNOWN),
        (http(400, 999999), Outlook.UNKNOWN),
    ],
    ids=repr,
)
def test_outlook(error, outlook):
    assert fault_of(error).outlook is outlook


def test_only_a_lasting_fault_loses_a_channel():
    losing = [fault for fault in Fault if channel_loss(fault, ())]
    assert {fault.outlook for fault in losing} == {Outlook.LASTING}
    assert Fault.NO_UPLOADS not in losing
