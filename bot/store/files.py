"""The database as a file, apart from the bot's own connections to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from glob import escape
from pathlib import Path

from bot.errors import HostError, StoreError
from bot.store.schema import APPLICATION_ID, VERSION

# The byte of a database's header that is 1 with a rollback journal, and 2 with a write-ahead log.
_WAL_FLAG = 18

_SQLITE = b"SQLite format 3\0"
# Where a database's header has its application id.
_APPLICATION = slice(68, 72)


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
