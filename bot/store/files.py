"""The database as a file, apart from the bot's own connections to it. The bot may be running meanwhile."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from glob import escape
from pathlib import Path
from tempfile import TemporaryFile

from bot.errors import HostError, StoreError
from bot.process.health import Finding, Health
from bot.store.schema import APPLICATION_ID, VERSION

# The byte of a database's header that is 1 with a rollback journal, and 2 with a write-ahead log.
_WAL_FLAG = 18

_SQLITE = b"SQLite format 3\0"
# Where a database's header has its application id.
_APPLICATION = slice(68, 72)

MEGABYTE = 1_000_000
# Over and above room for one copy of the database.
SPARE_BYTES = 50 * MEGABYTE
_RESTORE = "stop the bot, keep a copy of the file, and restore a backup (docs/backups.md)"
_MOVE = "or set CRIBBAGE_DATABASE to another place"


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"cannot use the database {path}: {reason_for(error)}") from error


def reason_for(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return str(error.strerror)
    # A full disk is this, and not SQLITE_FULL, when there is no room for the log's index.
    name = getattr(error, "sqlite_errorname", "")
    if name in ("SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE"):
        return f"{error}, most likely because the disk is full"
    return str(error)


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def check_version(path: Path) -> int:
    """Gives its format, unless it is not ours to read."""
    with connect_read_only(path) as connection:
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
    if version > VERSION:
        raise HostError(
            f"the database {path} is from a newer release "
            f"(format {version}, and this one reads up to {VERSION}): upgrade cribbage-bot"
        )
    if tables and application != APPLICATION_ID:
        raise HostError(f"the database {path} belongs to another program")
    return int(version)


def check_exists(path: Path) -> None:
    if not path.is_file():
        raise HostError(f"there is no database at {path}: set CRIBBAGE_DATABASE to the bot's")


def uses_log(path: Path) -> bool:
    """Whether it is in WAL mode, as a database that a bot has run on is, and a backup is not.

    Never ask this of a database that this process has open: closing the file would drop SQLite's locks on it.
    """
    with path.open("rb") as file:
        return file.read(_WAL_FLAG + 1)[_WAL_FLAG:] != b"\1"


def check_own_log(path: Path) -> None:
    """SQLite would write a log that it finds beside a restored copy into that copy, and so ruin it."""
    wal = Path(f"{path.resolve()}-wal")
    if not (wal.is_file() and wal.stat().st_size):
        return
    # Nothing ties a log to its database. But a plain copy is newer than the log, and makes no sense with it.
    is_newer = max(path.stat().st_mtime, path.stat().st_ctime) > wal.stat().st_mtime
    if not uses_log(path) or (is_newer and not _is_whole(path) and _is_whole(path, "&immutable=1")):
        raise HostError(
            f"the database {path} has been restored, but {wal} is left from the one that it replaced: "
            "move that file and the -shm file away, and start again"
        )


def _is_whole(path: Path, options: str = "") -> bool:
    """With `immutable`, SQLite takes no notice of the log."""
    uri = read_only_uri(path) + options
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    return False


def copy_database(path: Path, target: Path) -> None:
    """One consistent moment of it, as a single private file."""
    target.touch(mode=0o600)
    with connect_read_only(path) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def connect_read_only(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path), uri=True))


def check_not_mislaid(path: Path) -> None:
    """Refuse a database that is missing or empty, if there are signs that the bot has had one."""
    if path.exists() and (not path.is_file() or path.stat().st_size):
        return
    wal = Path(f"{path}-wal")
    if wal.is_file() and wal.stat().st_size:
        raise HostError(
            f"the database {path.resolve()} has gone, and left its latest changes in {wal.resolve()}: "
            "put it back, or move that file away and restore a backup (docs/backups.md)"
        )
    if found := next(_databases_near(path), None):
        raise HostError(
            f"the database {path.resolve()} is {'empty' if path.exists() else 'missing'}, "
            f"but {found.resolve()} has cribbage games: restore it by copying it there (docs/backups.md), "
            "or to begin afresh, run once with --fresh"
        )


def _databases_near(path: Path) -> Iterator[Path]:
    """Those beside it, then its own backups with the newest first, and then any other's."""
    backups = path.parent / "backups"
    own = sorted(backups.glob(f"{escape(path.stem)}-????-??-??.db"), reverse=True)
    for each in (*sorted(path.parent.glob("*")), *own, *sorted(backups.glob("*"), reverse=True)):
        if _is_ours(each):
            yield each


def _is_ours(file: Path) -> bool:
    """By its header alone, since opening a database can leave files beside it."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                header = opened.read(_APPLICATION.stop)
            return header.startswith(_SQLITE) and int.from_bytes(header[_APPLICATION]) == APPLICATION_ID
    return False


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
        # Space is checked first, since a full disk would also fail the trial write.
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
