"""Backups. Each is checked before it takes the place of anything."""

import asyncio
import logging
import shutil
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import HostError
from bot.model.pace import DAY, HOUR, MINUTE
from bot.store.files import check_exists, check_version, connect_read_only, copy_database, reported, uses_log
from bot.store.restore import mark_as_backup

log = logging.getLogger(__name__)

UPGRADE_BACKUP_DAYS = 30
CHECK_SECONDS = 600
# Each try may copy the whole database, so the wait doubles after every failure, up to this.
LONGEST_WAIT_SECONDS = 6 * HOUR
_PARTIAL = ".backup-"
_CHECK_CACHE_KIB = 16_000
_TEXT_COLUMNS = (
    "SELECT each.name, columns.name FROM sqlite_master AS each, pragma_table_info(each.name) AS columns"
    " WHERE each.type = 'table' AND columns.type = 'TEXT'"
)


class Condition:
    """What shows that one copy of a database is worse than another. Each part is read only if needed."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def sound(self) -> bool:
        with suppress(sqlite3.DatabaseError), connect_read_only(self._path) as connection:
            # With the usual 2 MB, it would read the same pages of each index again and again.
            connection.execute(f"PRAGMA cache_size = -{_CHECK_CACHE_KIB}")
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        return False

    @cached_property
    def last_ids(self) -> dict[str, int]:
        """Ids only ever rise, so a database that is behind its own backup has been emptied or replaced."""
        with connect_read_only(self._path) as connection:
            return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))

    @cached_property
    def wiped_values(self) -> int:
        """Text with zeros in it. SQLite's own check misses a wiped page at the end of a long value."""
        with connect_read_only(self._path) as connection:
            counts: dict[str, list[str]] = {}
            for table, column in connection.execute(_TEXT_COLUMNS):
                counts.setdefault(table, []).append(f"total(instr(CAST({column} AS BLOB), x'00') > 0)")
            # One query a table, so that the data is read only once.
            queries = [f"SELECT {' + '.join(each)} FROM {table}" for table, each in counts.items()]
            return sum(int(connection.execute(query).fetchone()[0]) for query in queries)

    def is_worse_than(self, earlier: "Condition") -> bool:
        """On an ordinary day, this reads nothing of the earlier copy but its last ids."""
        try:
            lacks = self._is_behind(earlier) or self._has_more_wiped_than(earlier)
        except (sqlite3.DatabaseError, TypeError):
            # A damaged backup may fail to be read at all, and is not worth keeping.
            if earlier.sound:
                raise
            return False
        return lacks and earlier.sound

    def _is_behind(self, earlier: "Condition") -> bool:
        return any(last > self.last_ids.get(table, 0) for table, last in earlier.last_ids.items())

    def _has_more_wiped_than(self, earlier: "Condition") -> bool:
        return self.wiped_values > 0 and self.wiped_values > earlier.wiped_values


def back_up(path: Path, target: Path) -> None:
    """Copy one consistent moment of the database. `target` appears whole and sound, or not at all."""
    check_exists(path)
    with reported(path):
        if not check_version(path):
            raise HostError(f"the database {path} is empty, so no backup was made")
    try:
        _check_replaceable(path, target)
        with TemporaryDirectory(dir=target.parent, prefix=_PARTIAL) as folder:
            partial = Path(folder, "copy.db")
            copy_database(path, partial)
            copy = Condition(partial)
            if not copy.sound:
                raise HostError(
                    f"the database {path} is damaged, so no backup was made: restore an earlier one"
                )
            if target.exists() and copy.is_worse_than(Condition(target)):
                raise HostError(
                    f"the backup {target} has data that the database {path} has lost, "
                    "so it was left as it is: restore it, or name another file"
                )
            mark_as_backup(partial)
            partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise HostError(f"cannot write the backup {target}: {getattr(error, 'strerror', error)}") from error


def back_up_before_upgrade(path: Path, version: int) -> Path:
    target = _folder(path) / f"{path.stem}-format-{version}-{datetime.now(UTC):%Y%m%dT%H%M%S}.db"
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        back_up(path, target)
    except (HostError, OSError) as error:
        raise HostError(
            f"the database was not upgraded, since it must be backed up first: {error}"
        ) from error
    return target


async def keep_daily_backups(path: Path, keep: int) -> None:
    """Run until cancelled."""
    wait: float = CHECK_SECONDS
    while True:
        try:
            if made := await asyncio.to_thread(back_up_daily, path, keep, time.time()):
                log.info("Backed up to %s.", made)
            wait = CHECK_SECONDS
        except (HostError, OSError, sqlite3.Error) as error:
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)
            log.error("no daily backup: %s; trying again in %d minutes", error, wait // MINUTE)
        await asyncio.sleep(wait)


def back_up_daily(path: Path, keep: int, now: float) -> Path | None:
    """Make this UTC day's backup if it is missing. Only once it is there are older ones deleted."""
    folder, stem = _folder(path), escape(path.stem)
    for partial in folder.glob(f"{_PARTIAL}*"):
        # Left by a kill. A newer one may be another process's, still being written.
        if partial.stat().st_mtime < now - DAY:
            shutil.rmtree(partial)
    old = [
        each
        for each in folder.glob(f"{stem}-format-*T*.db")
        if each.stat().st_mtime < now - UPGRADE_BACKUP_DAYS * DAY
    ]
    today = folder / f"{path.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if keep and today.exists():
        return None
    if keep:
        folder.mkdir(mode=0o700, exist_ok=True)
        back_up(path, today)
        old += sorted(set(folder.glob(f"{stem}-????-??-??.db")) - {today}, reverse=True)[keep - 1 :]
    newest = Condition(today)
    for each in old:
        if keep and newest.is_worse_than(Condition(each)):
            log.warning("The backup %s has data that the database has lost, so it is kept.", each)
        else:
            each.unlink()
    return today if keep else None


def _folder(path: Path) -> Path:
    return path.parent / "backups"


def _check_replaceable(path: Path, target: Path) -> None:
    """Only an earlier backup is ever written over."""
    if target.is_dir():
        raise HostError(f"{target} is a folder: name the backup's file")
    live = path.resolve()
    if str(target.resolve()) in {f"{live}{end}" for end in ("", "-wal", "-shm", ".lock")}:
        raise HostError(f"{target} is the database itself: name another file")
    if not target.exists():
        return
    try:
        check_version(target)
        replaceable = not uses_log(target)
    except (HostError, sqlite3.Error):
        replaceable = False
    if not replaceable:
        raise HostError(f"{target} already exists, and is not an earlier backup: name another file")
