"""What Discord's errors mean for us."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.errors import StoreError
from bot.model.venue import ChannelLoss, LossCause, Permission

log = logging.getLogger(__name__)

_T = TypeVar("_T")

CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
DM_REFUSED = (50007, 50278)
MISSING_PERMISSION = 50013
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
AUTOMOD = 200000

# The request may or may not have been carried out.
DROPPED = (aiohttp.ClientError, OSError)
LONGEST_WAIT = 60


def will_pass(error: BaseException) -> bool:
    """Whether trying again later can help. It never can after a 403, and Discord bans bots that try."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == OPENING_DMS_TOO_FAST
    return isinstance(error, (*DROPPED, StoreError))


def is_refusal(error: discord.HTTPException) -> bool:
    """Whether the place is closed to us, as against a hiccup or a fault in the message itself."""
    return not will_pass(error) and error.code != INVALID_BODY


def is_bad_emoji(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == INVALID_BODY and "emoji" in error.text


def brief(error: BaseException) -> str:
    """For the log. aiohttp's own text can hold a URL, and an interaction's URL holds its token."""
    return type(error).__name__ if isinstance(error, DROPPED) else str(error)


async def persistently(attempt: Callable[[], Awaitable[_T]], what: str) -> _T:
    """Carry on where discord.py's own retries give up, for as long as the failure is a passing one."""
    wait = 0.25
    while True:
        try:
            return await attempt()
        except Exception as error:
            if not will_pass(error):
                raise
            log.warning("%s: %s; trying again in %g s", what, brief(error), wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)


def missing_permissions(granted: discord.Permissions, channel: object) -> tuple[Permission, ...]:
    """Of those that a table cannot do without."""
    in_thread = isinstance(channel, discord.Thread)
    sending = Permission.SEND_MESSAGES_IN_THREADS if in_thread else Permission.SEND_MESSAGES
    return tuple(needed for needed in (Permission.VIEW_CHANNEL, sending) if not getattr(granted, needed))


def channel_loss(code: int, missing: tuple[Permission, ...]) -> ChannelLoss:
    if code == CHANNEL_GONE:
        return ChannelLoss(LossCause.CHANNEL_DELETED)
    if code in (THREAD_LOCKED, THREAD_ARCHIVED):
        return ChannelLoss(LossCause.THREAD_LOCKED)
    if code == AUTOMOD:
        return ChannelLoss(LossCause.AUTOMOD)
    likeliest = Permission.SEND_MESSAGES if code == MISSING_PERMISSION else Permission.VIEW_CHANNEL
    return ChannelLoss(LossCause.NO_PERMISSION, missing or (likeliest,))
