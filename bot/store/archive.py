"""Reading the database from outside the bot, which may be running."""

import sqlite3
from collections.abc import AsyncGenerator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import HostError, UnreadableGame
from bot.store.database import check_exists, copy_database, open_read_only, read_only_uri, reported
from bot.store.game.games import GameRecord, GameStore
from bot.store.schema import check_version


async def finished_games(path: Path) -> AsyncGenerator[GameRecord | UnreadableGame, None]:
    """Every game that has a result. A damaged one comes as its error, so that it stops no other."""
    async with open_read_only(path) as database:
        games = GameStore(database)
        for game_id in await games.with_results():
            try:
                if record := await games.load(game_id):
                    yield record
            except UnreadableGame as error:
                yield error


def back_up(path: Path, target: Path) -> None:
    """Copy one consistent moment of the database. `target` appears whole or not at all."""
    check_exists(path)
    with reported(path):
        check_version(read_only_uri(path), path)
    _check_replaceable(path, target)
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder, target.name)
            copy_database(path, partial)
            partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise HostError(f"cannot write the backup {target}: {getattr(error, 'strerror', error)}") from error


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
        check_version(read_only_uri(target), target)
        with closing(sqlite3.connect(read_only_uri(target), uri=True)) as existing:
            # A database that a bot has run on is in WAL mode, and a backup is not.
            is_backup = existing.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
    except (HostError, sqlite3.Error):
        is_backup = False
    if not is_backup:
        raise HostError(f"{target} already exists, and is not an earlier backup: name another file")
