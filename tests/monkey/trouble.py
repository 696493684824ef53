"""Requests that Discord refuses, and writes that the disk does."""

import re
import sqlite3
from dataclasses import dataclass
from types import SimpleNamespace

import aiohttp
import discord

DISK_FULL = "the monkey has filled the disk"
_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|REPLACE|COMMIT)", re.I)

# The status, the code, and the requests that can get it. A request reads like `POST dm/messages files`.
REFUSALS = {
    "503": (503, 0, ""),
    "503 but for answers": (503, 0, r"\w+ (dm|channel|users)"),
    "dropped connection": (None, 0, ""),
    "unknown 400": (400, 99999, ""),
    "unknown 403": (403, 0, r"\w+ (dm|channel|users)"),
    "50007": (403, 50007, "POST dm/messages"),
    "50013": (403, 50013, r"\w+ channel"),
    "10008": (404, 10008, "PATCH"),
    "40003": (403, 40003, "POST users/@me/channels"),
    "400001": (403, 400001, ".* files$"),
}
KINDS = (*REFUSALS, "failed commits")


@dataclass(frozen=True)
class Spell:
    kind: str
    # The part of the requests or writes that it strikes.
    share: float
    until: float


class Trouble:
    def __init__(self, clock, chance, counts):
        self._clock, self._chance, self._counts = clock, chance, counts
        self._spells = []

    def begin(self, kind, share, seconds):
        self._spells = [each for each in self._spells if each.until > self._clock.elapsed]
        self._spells.append(Spell(kind, share, self._clock.elapsed + seconds))

    def lift(self):
        self._spells = []

    def refusal(self, request):
        """The error that this request gets, if any."""
        for kind, (status, code, pattern) in REFUSALS.items():
            if self._spells and re.match(pattern, request) and self._strikes(kind):
                return http_error(status, code) if status else aiohttp.ServerDisconnectedError()
        return None

    def check_disk(self, work):
        """`work` is a call that aiosqlite is about to make."""
        name = getattr(getattr(work, "func", None), "__name__", "")
        statement = str(next(iter(getattr(work, "args", ())), name))
        if _WRITE.match(statement) and self._strikes("failed commits"):
            raise sqlite3.OperationalError(DISK_FULL)

    def _strikes(self, kind):
        live = (each for each in self._spells if each.kind == kind and each.until > self._clock.elapsed)
        struck = any(self._chance.random() < each.share for each in live)
        self._counts[f"struck by {kind}"] += struck
        return struck


def http_error(status, code):
    kinds = {403: discord.Forbidden, 404: discord.NotFound, 503: discord.DiscordServerError}
    response = SimpleNamespace(status=status, reason="Refused", headers={})
    return kinds.get(status, discord.HTTPException)(response, {"code": code, "message": "by the monkey"})


def explains(record):
    """Whether a logged error is only the report of a refused request or write."""
    error = record.exc_info[1] if record.exc_info else None
    while error:
        if isinstance(error, discord.HTTPException | aiohttp.ClientError) or DISK_FULL in str(error):
            return True
        error = error.__cause__
    return DISK_FULL in record.getMessage()
