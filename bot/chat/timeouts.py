"""How long a request may take. Left alone, discord.py waits five minutes, and sleeps out any rate limit."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import discord

from bot.render.screen import Screen

# For each attempt, counted from when the last of it was sent.
SILENCE_SECONDS = 5
# A longer rate limit raises `discord.RateLimited`. A busy channel's own is 5 seconds.
RATE_LIMIT_SECONDS = 8
# What counts as sent may still be in this machine's buffers. It is given time to leave at 64 kbit/s.
_BUFFERED_BYTES, _SLOW_BYTES_A_SECOND = 256_000, 8000
_SLACK_SECONDS = 0.1
_WEBSOCKET = 101


def request_timeouts() -> aiohttp.TraceConfig:
    """For a client's `http_trace`.

    It times each attempt, and not the whole call: cancelling discord.py while it sleeps out the global rate
    limit would leave every later request waiting for ever.
    """

    async def started(_: object, request: SimpleNamespace, __: object) -> None:
        request.timeout, request.bytes_sent = asyncio.timeout(SILENCE_SECONDS), 0
        await request.timeout.__aenter__()

    async def sent_more(
        _: object, request: SimpleNamespace, sent: aiohttp.TraceRequestChunkSentParams
    ) -> None:
        request.bytes_sent += len(sent.chunk)
        leaving = min(request.bytes_sent, _BUFFERED_BYTES) / _SLOW_BYTES_A_SECOND
        deadline = asyncio.get_running_loop().time() + leaving + SILENCE_SECONDS
        # A body goes in many pieces, which are mostly too close together to be worth a new timer.
        if deadline > request.timeout.when() + _SLACK_SECONDS:
            # It cannot be moved if the answer has come before the upload has finished.
            with suppress(RuntimeError):
                request.timeout.reschedule(deadline)

    async def answered(_: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        # If this raises, aiohttp goes on to call `failed`.
        if end.response.status != _WEBSOCKET:
            await end.response.read()
        await request.timeout.__aexit__(None, None, None)

    async def failed(_: object, request: SimpleNamespace, end: aiohttp.TraceRequestExceptionParams) -> None:
        await request.timeout.__aexit__(type(end.exception), end.exception, None)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(started)
    trace.on_request_chunk_sent.append(sent_more)
    trace.on_request_end.append(answered)
    trace.on_request_exception.append(failed)
    return trace


class _Bucket(discord.http.Ratelimit):
    """Forgets any window that is too long to wait for, and leaves Discord's 429 to say when it is spent.

    discord.py would refuse every request until such a window ended, however many it had left.
    """

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.reset_after > RATE_LIMIT_SECONDS:
            self.reset()  # type: ignore[no-untyped-call]


def limit_waits(client: discord.Client) -> None:
    # discord.py makes each of its buckets by this name.
    discord.http.Ratelimit = _Bucket  # type: ignore[misc]
    # Set here, since the client's own argument is raised to at least 30 seconds.
    client.http.max_ratelimit_timeout = RATE_LIMIT_SECONDS


def token_timeout(screen: Screen) -> asyncio.Timeout:
    """For requests through an interaction's token, which that setting does not cover."""
    if screen.file:
        # It may be large, and its upload has the timeout on silence.
        return asyncio.timeout(None)
    uploading = _BUFFERED_BYTES / _SLOW_BYTES_A_SECOND if screen.picture else 0
    return asyncio.timeout(RATE_LIMIT_SECONDS + uploading)
