"""Logging in: what a refusal means to the host, and keeping within Discord's logins for the day."""

import asyncio
import logging
from types import SimpleNamespace
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.chat import failures

if TYPE_CHECKING:
    from discord.types.gateway import SessionStartLimit

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the Developer Portal, and put the new one "
    "in the environment or in .env"
)
NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate: on macOS, run Install Certificates.command, in Python's "
    "folder under Applications; elsewhere install ca-certificates, or set SSL_CERT_FILE to a proxy's bundle"
)
# Left for discord.py, which logs in again by itself when Discord ends a session.
SPARE_LOGINS = 50
_UNAUTHORIZED, _AUTHENTICATION_FAILED = 401, 4004
# OpenSSL's "not yet valid" and "expired", which a machine that has just booted gets until its clock is set.
_WRONG_DATE = (9, 10)


def hosts_fault(error: BaseException) -> str | None:
    """What the host must do, if no amount of waiting will mend this."""
    match error:
        case discord.LoginFailure():
            return TOKEN_REJECTED
        case discord.HTTPException() if error.status == _UNAUTHORIZED:
            return TOKEN_REJECTED
        case discord.ConnectionClosed() if error.code == _AUTHENTICATION_FAILED:
            return TOKEN_REJECTED
        case aiohttp.ClientConnectorCertificateError():
            wrong_date = getattr(error.certificate_error, "verify_code", None) in _WRONG_DATE
            return None if wrong_date else NO_CERTIFICATES
    return None


def cause_of(error: BaseException) -> BaseException:
    """discord.py wraps whatever goes wrong in asking for the gateway's address."""
    return (error.__cause__ or error) if isinstance(error, discord.GatewayNotFound) else error


def seconds_before_login(limit: "SessionStartLimit", shards: int) -> float:
    """No wait until half of the day's logins are used. The rest are spread over what is left of the day."""
    if limit["remaining"] > limit["total"] / 2:
        return 0
    starts_left = (limit["remaining"] - SPARE_LOGINS) // shards
    return limit["reset_after"] / 1000 / max(1, starts_left)


async def wait_for_gateway(client: discord.Client) -> None:
    """Discord resets the token of a bot that logs in too often, as one in a crash loop would.

    The count is Discord's own, so it takes in every restart, whatever became of this machine's files.
    """
    shards, url, limit = await client.http.get_bot_gateway()
    if wait := seconds_before_login(limit, shards):
        log.warning(
            "only %d of Discord's %d logins a day are left, so this one waits %.0f s: is the bot crashing?",
            limit["remaining"],
            limit["total"],
            wait,
        )
        await asyncio.sleep(wait)
    # This uses no login, and raises if the gateway is down. discord.py would try it again with no back-off.
    socket = await client.http.ws_connect(url)
    await socket.close()


class TokenWatch:
    """Notices a token that is reset under a running bot. Make it before the client logs in."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._doubted = asyncio.Event()
        assert client.http.http_trace is not None
        client.http.http_trace.on_request_end.append(self._answered)

    async def _answered(self, _: object, __: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        # An interaction's own token, which lapses as a matter of course, goes in the URL.
        if end.response.status == _UNAUTHORIZED and "Authorization" in end.headers:
            self._doubted.set()

    async def run(self) -> None:
        """Raises once Discord confirms it, since one stray 401 should not stop the bot."""
        while await self._doubted.wait():
            try:
                await self._client.application_info()
            except failures.FAILURES as error:
                if hosts_fault(error) == TOKEN_REJECTED:
                    raise
            self._doubted.clear()
