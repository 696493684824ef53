"""How well the bot is keeping up with what it has to send."""

import statistics
import time
from typing import Protocol, cast

import aiohttp
import discord

from bot.render.screen import Screen

# With fewer waiting than this, a slow request or two is Discord's doing, and says nothing of the bot.
BACKLOG = 8
# When `Uplink.wait` passes the first of these, tables give up their pictures, and at the second, panels do.
# A request in flight is on average half done, so Discord's usual 0.3 to 0.8 seconds read as about 0.3.
BEHIND_SECONDS, FAR_BEHIND_SECONDS = 0.6, 0.75


class Uplink:
    def __init__(self) -> None:
        # True from when an answer's picture is late, until one that follows its answer is quick.
        self.is_slow = False
        # By message, while a picture is following an answer to it: the newest screen that it is to show.
        self.following: dict[int, Screen] = {}
        self._waiting_since: dict[int, float] = {}

    @property
    def wait(self) -> float:
        """The median age of all that is waiting, in seconds.

        Requests in flight grow old when the link is full, and unanswered taps do when the CPU is.
        """
        if len(self._waiting_since) < BACKLOG:
            return 0
        return time.monotonic() - statistics.median_high(self._waiting_since.values())

    def begin(self, work: object) -> None:
        self._waiting_since[id(work)] = time.monotonic()

    def end(self, work: object) -> None:
        self._waiting_since.pop(id(work), None)

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """Count each request for as long as it is in flight."""

        async def started(_: object, request: object, __: object) -> None:
            self.begin(request)

        async def ended(_: object, request: object, __: object) -> None:
            self.end(request)

        trace.on_request_start.append(started)
        trace.on_request_end.append(ended)
        # Ahead of the timeout's own handler, which raises.
        trace.on_request_exception.insert(0, ended)


class _HasUplink(Protocol):
    uplink: Uplink


def uplink_of(client: discord.Client) -> Uplink:
    return cast(_HasUplink, client).uplink
