"""Checks of the database and its disk. They take no lock and migrate nothing, so the bot may be running."""

import os
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryFile

from bot.errors import HostError
from bot.process.findings import Finding, Health
from bot.store.files import check_own_log, check_version, connect_read_only, reason_for
from bot.store.schema import VERSION

MEGABYTE = 1_000_000
# Over and above room for one copy of the database.
SPARE_BYTES = 50 * MEGABYTE
_RESTORE = "stop the bot, keep a copy of the file, and restore a backup (docs/backups.md)"
_MOVE = "or set CRIBBAGE_DATABASE to another place"


def examine_database(path: Path) -> Finding:
    return Finding("database", *_database(path))


def _database(path: Path) -> tuple[Health, str]:
    try:
        if not path.exists():
            return Health.NOTE, f"there is none at {path} yet; if the bot has run, check CRIBBAGE_DATABASE"
        if not path.is_file():
            return Health.FAILED, f"{path} is not a file: set CRIBBAGE_DATABASE to the file's own name"
        if not os.access(path, os.R_OK | os.W_OK):
            return Health.FAILED, f"this user cannot write to {path}: run as the bot's user, who must own it"
        check_own_log(path)
        version = check_version(path)
        with connect_read_only(path) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except HostError as error:
        return Health.FAILED, f"{error}; check CRIBBAGE_DATABASE"
    except (OSError, sqlite3.OperationalError) as error:
        advice = "check its disk, CRIBBAGE_DATABASE, and who may use it"
        return Health.FAILED, f"cannot read {path} ({reason_for(error)}): {advice}"
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        return Health.FAILED, f"{path} is damaged ({verdict}): {_RESTORE}"
    if version < VERSION:
        return Health.NOTE, f"{path} is sound, in format {version}; the next start migrates it to {VERSION}"
    return Health.OK, f"{path} is sound, in format {version}"


def examine_disk(path: Path) -> Finding:
    return Finding("disk", *_disk(path))


def _disk(path: Path) -> tuple[Health, str]:
    folder = path.resolve().parent
    try:
        free = shutil.disk_usage(folder).free
        needed = SPARE_BYTES + (path.stat().st_size if path.is_file() else 0)
        # Before the trial, which a full disk would fail.
        if free < needed:
            advice = f"make room for {needed // MEGABYTE:,} MB, {_MOVE}"
            return Health.FAILED, f"only {free // MEGABYTE:,} MB is free in {folder}: {advice}"
        with TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"cribbage")
            os.fsync(trial.fileno())
    except OSError as error:
        advice = f"make it a folder that the bot's user can write to, {_MOVE}"
        return Health.FAILED, f"cannot write in {folder} ({error.strerror}): {advice}"
    return Health.OK, f"{folder} is writable, with {free // MEGABYTE:,} MB free"
