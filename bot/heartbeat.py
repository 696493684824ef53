"""How `cribbage status` knows of a running bot: a file beside the database, which the bot keeps touching.

The asker waits for the next touch. So it takes no lock and trusts no clock or process id, and a file that was
left by a killed or frozen bot never passes for a live one.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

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


def _file(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")


async def keep_beating(database: Path, connected: Callable[[], bool]) -> None:
    """Only for the process that holds the database's lock."""
    file, failed = _file(database), False
    try:
        while True:
            try:
                await asyncio.to_thread(_beat, file, connected())
            except OSError as error:
                if not failed:
                    log.warning("cannot write %s, so `cribbage status` will fail: %s", file, error.strerror)
                failed = True
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        with suppress(OSError):
            file.unlink()


def _beat(file: Path, connected: bool) -> None:
    state = (BotState.CONNECTED if connected else BotState.DISCONNECTED).encode()
    # Touching needs no free space, and spares an SD card.
    if file.exists() and file.read_bytes() == state:
        os.utime(file)
    else:
        file.write_bytes(state)


def listen(database: Path) -> BotState:
    file = _file(database)
    try:
        before = file.stat().st_mtime_ns
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            if file.stat().st_mtime_ns != before:
                with suppress(ValueError):  # caught half written
                    return BotState(file.read_text("ascii"))
    except (FileNotFoundError, NotADirectoryError):
        return BotState.STOPPED
    return BotState.SILENT
