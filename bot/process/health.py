"""How `status` and `doctor` know of a running bot: a file beside the database, which the bot keeps touching.

The asker waits for the next touch. So it takes no lock and trusts no clock or process id, and a file that was
left by a killed or frozen bot never passes for a live one.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.5
PATIENCE_SECONDS = 3
_POLL_SECONDS = 0.05


class BotState(StrEnum):
    CONNECTED = auto()
    DISCONNECTED = auto()
    # Killed or frozen.
    SILENT = auto()
    STOPPED = auto()


class DmState(StrEnum):
    """Whether the bot can DM someone for the first time."""

    OPEN = auto()
    BUDGET_SPENT = auto()
    QUARANTINED = auto()


# What the log and `doctor` say of each.
DM_TROUBLES = {
    DmState.BUDGET_SPENT: (
        "the hour's budget of new DMs is spent, so new players get their hands in the channel for now: "
        "raising CRIBBAGE_NEW_DMS_PER_HOUR allows more, at more risk of a quarantine by Discord"
    ),
    DmState.QUARANTINED: (
        "Discord has quarantined the bot for suspected spam (code 20026), so new players get their hands in "
        "the channel, and new DMs are tried only once an hour: appeal at https://dis.gd/report"
    ),
}


class Pulse(NamedTuple):
    state: BotState
    # None unless a bot has answered.
    new_dms: DmState | None = None


def _file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


async def keep_beating(database: Path, pulse: Callable[[], Pulse]) -> None:
    """Only for the process that holds the database's lock."""
    file, failed = _file(database), False
    try:
        while True:
            try:
                await asyncio.to_thread(_beat, file, pulse())
            except OSError as error:
                if not failed:
                    log.warning("cannot write %s, so `cribbage status` will fail: %s", file, error.strerror)
                failed = True
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        with suppress(OSError):
            file.unlink()


def _beat(file: Path, pulse: Pulse) -> None:
    state = f"{pulse.state} {pulse.new_dms}".encode()
    # Touching the file, unlike rewriting it, works on a full disk and does not wear out an SD card.
    if file.exists() and file.read_bytes() == state:
        os.utime(file)
    else:
        file.write_bytes(state)


def listen(database: Path) -> Pulse:
    file = _file(database)
    try:
        before = file.stat().st_mtime_ns
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            if file.stat().st_mtime_ns != before:
                with suppress(ValueError):  # caught half written
                    state, new_dms = file.read_text("ascii").split()
                    return Pulse(BotState(state), DmState(new_dms))
    except (FileNotFoundError, NotADirectoryError):
        return Pulse(BotState.STOPPED)
    return Pulse(BotState.SILENT)


class Health(StrEnum):
    OK = "ok"
    # Nothing is wrong, but the host should know.
    NOTE = "note"
    SKIPPED = "skip"
    # The text of such a finding says how to put it right.
    FAILED = "FAIL"


@dataclass(frozen=True, slots=True)
class Finding:
    """What `cribbage doctor` reports. Hosts paste it into bug reports, so it never holds a secret."""

    check: str
    health: Health
    text: str

    def __str__(self) -> str:
        return f"{self.health:<4}  {self.check + ':':<12} {' '.join(self.text.split())}"
