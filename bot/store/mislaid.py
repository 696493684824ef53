"""Never beginning on an empty database by accident."""

from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path

from bot.errors import HostError
from bot.store.schema import APPLICATION_ID

_SQLITE = b"SQLite format 3\0"
# Where a database's header has its application id.
_APPLICATION = slice(68, 72)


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
