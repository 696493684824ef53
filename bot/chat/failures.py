"""The one reading of Discord's errors: each is passing, lasting or unknown."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.errors import StoreError
from bot.model.venue import ChannelLoss, LossCause, Permission

log = logging.getLogger(__name__)

_T = TypeVar("_T")

# The request may or may not have been carried out. A timeout is one of these.
DROPPED = (aiohttp.ClientError, OSError)
# All that a request can raise.
FAILURES = (discord.HTTPException, discord.RateLimited, *DROPPED)
QUARANTINED = 20026


class NoNewDms(discord.HTTPException):
    """Raised in place of a request, so that a DM that is held back is handled as one that was refused."""

    def __init__(self, why: str) -> None:
        discord.DiscordException.__init__(self, why)
        self.status, self.code, self.text = 403, QUARANTINED, why


class Outlook(Enum):
    # Try again soon.
    PASSING = auto()
    # The same request would fail again, until somebody changes something.
    LASTING = auto()
    # Try again, slowly, since Discord bans a bot that is refused too often. Give nothing up for it.
    UNKNOWN = auto()


class Fault(Enum):
    HICCUP = auto()
    RATE_LIMITED = auto()
    UNKNOWN = auto()
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    NO_ACCESS = auto()
    NO_PERMISSION = auto()
    THREAD_ARCHIVED = auto()
    THREAD_EXISTS = auto()
    THREAD_LOCKED = auto()
    AUTOMOD = auto()
    DMS_CLOSED = auto()
    # The bot's own trouble, and not the player's choice.
    NO_NEW_DMS = auto()
    NO_UPLOADS = auto()
    TOKEN_DEAD = auto()
    ALREADY_ANSWERED = auto()
    BAD_EMOJI = auto()
    BAD_REQUEST = auto()

    @property
    def outlook(self) -> Outlook:
        if self in (Fault.HICCUP, Fault.RATE_LIMITED):
            return Outlook.PASSING
        return Outlook.UNKNOWN if self is Fault.UNKNOWN else Outlook.LASTING


_CODES = {
    10003: Fault.CHANNEL_GONE,
    10008: Fault.MESSAGE_GONE,
    10013: Fault.DMS_CLOSED,  # the account is gone
    10015: Fault.TOKEN_DEAD,
    10062: Fault.TOKEN_DEAD,
    QUARANTINED: Fault.NO_NEW_DMS,
    40003: Fault.RATE_LIMITED,  # opening DMs too fast, though it comes as a 403
    40005: Fault.NO_UPLOADS,
    40060: Fault.ALREADY_ANSWERED,
    40094: Fault.TOKEN_DEAD,  # it has no follow-ups left
    50001: Fault.NO_ACCESS,
    50007: Fault.DMS_CLOSED,
    50013: Fault.NO_PERMISSION,
    50027: Fault.TOKEN_DEAD,
    50035: Fault.BAD_REQUEST,
    50083: Fault.THREAD_ARCHIVED,
    50278: Fault.DMS_CLOSED,
    160004: Fault.THREAD_EXISTS,
    160005: Fault.THREAD_LOCKED,
    200000: Fault.AUTOMOD,
    400001: Fault.NO_UPLOADS,
}
_LOSSES = {
    Fault.CHANNEL_GONE: LossCause.CHANNEL_DELETED,
    Fault.THREAD_ARCHIVED: LossCause.THREAD_LOCKED,
    Fault.THREAD_LOCKED: LossCause.THREAD_LOCKED,
    Fault.AUTOMOD: LossCause.AUTOMOD,
}
# In seconds: the first wait before trying again, and the longest.
_WAITS = {Outlook.PASSING: (0.25, 60), Outlook.UNKNOWN: (5, 60)}


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, discord.RateLimited):
        return Fault.RATE_LIMITED
    if not isinstance(error, discord.HTTPException):
        return Fault.HICCUP if isinstance(error, (*DROPPED, StoreError)) else Fault.UNKNOWN
    if error.status == 429:
        return Fault.RATE_LIMITED
    if error.status >= 500:
        return Fault.HICCUP
    fault = _CODES.get(error.code, Fault.UNKNOWN)
    return Fault.BAD_EMOJI if fault is Fault.BAD_REQUEST and "emoji" in error.text else fault


def is_shut_out(error: BaseException) -> bool:
    """Whether the place is closed to the bot, as against a passing fault or one in the message itself."""
    fault = fault_of(error)
    in_message = fault in (Fault.NO_UPLOADS, Fault.BAD_EMOJI, Fault.BAD_REQUEST)
    return fault.outlook is Outlook.LASTING and not in_message


@contextmanager
def unless_shut_out(what: str) -> Iterator[None]:
    """Give up quietly on a message whose place is closed to the bot."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_shut_out(error):
            raise
        log.info("%s was refused: %s", what, error)


def may_be_the_picture(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and fault_of(error) in (Fault.NO_UPLOADS, Fault.UNKNOWN)


def brief(error: BaseException) -> str:
    """For the log. aiohttp's own text can hold a URL, and an interaction's URL holds its token."""
    return type(error).__name__ if isinstance(error, DROPPED) else str(error)


async def persistently(
    attempt: Callable[[], Awaitable[_T]],
    what: str,
    *,
    unknown_too: bool = True,
    longest_wait: float = math.inf,
) -> _T:
    """Carry on where discord.py's own retries give up, until it works or the failure is a lasting one.

    Where a player is waiting for the outcome, give up sooner than wait more than `longest_wait` seconds.
    """
    wait = 0.0
    while True:
        try:
            return await attempt()
        except (*FAILURES, StoreError) as error:
            outlook = fault_of(error).outlook
            if outlook is Outlook.LASTING or (outlook is Outlook.UNKNOWN and not unknown_too):
                raise
            first, longest = _WAITS[outlook]
            wait = max(min(2 * wait, longest), first, getattr(error, "retry_after", 0))
            if wait > longest_wait:
                raise
            log.warning("%s: %s; trying again in %g s", what, brief(error), wait)
        await asyncio.sleep(wait)


def missing_permissions(granted: discord.Permissions, channel: object) -> tuple[Permission, ...]:
    """Of those that a table cannot do without."""
    in_thread = isinstance(channel, discord.Thread)
    sending = Permission.SEND_MESSAGES_IN_THREADS if in_thread else Permission.SEND_MESSAGES
    return tuple(needed for needed in (Permission.VIEW_CHANNEL, sending) if not getattr(granted, needed))


def may_use_threads(granted: discord.Permissions) -> bool:
    return granted.administrator or (granted.create_public_threads and granted.send_messages_in_threads)


def channel_loss(fault: Fault, missing: tuple[Permission, ...]) -> ChannelLoss | None:
    """If the fault shows that the channel is closed to the bot."""
    if fault in (Fault.NO_ACCESS, Fault.NO_PERMISSION):
        likeliest = Permission.VIEW_CHANNEL if fault is Fault.NO_ACCESS else Permission.SEND_MESSAGES
        return ChannelLoss(LossCause.NO_PERMISSION, missing or (likeliest,))
    return ChannelLoss(_LOSSES[fault]) if fault in _LOSSES else None
