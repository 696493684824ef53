"""Backups."""

import asyncio
import filecmp
import re
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.model.pace import DAY, HOUR, MINUTE
from bot.store import open_store
from bot.store.backups import back_up, back_up_daily, keep_daily_backups
from bot.store.files import check_version, connect_read_only
from bot.store.schema import VERSION


async def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    live, other, notes, backup = (
        tmp_path / name for name in ("live.db", "other.db", "notes.txt", "backup.db")
    )
    notes.write_text("Remember the milk. " * 20)
    async with open_store(live), open_store(other):
        back_up(live, backup)
        back_up(live, backup)
        for target in (live, tmp_path / "live.db-wal", other, notes, tmp_path, tmp_path / "no" / "b.db"):
            with pytest.raises(HostError):
                back_up(live, target)
    assert "milk" in notes.read_text()
    assert not list(tmp_path.glob(".backup*"))


FIXTURES = Path(__file__).parent.parent / "fixtures"
PAGE = 4096
NOW = 1_800_000_000


@pytest.fixture
async def live(tmp_path):
    """A database that a bot has run on, and has closed."""
    path = Path(shutil.copy(FIXTURES / f"format-{VERSION}.db", tmp_path / "live.db"))
    async with open_store(path):
        pass
    return path


def contents(path):
    with connect_read_only(path) as connection:
        connection.text_factory = bytes
        return connection.execute("SELECT * FROM games JOIN seats ON id = game_id").fetchall()


def test_no_wiped_page_ever_costs_the_backup_anything(live, tmp_path):
    backup = tmp_path / "backup.db"
    back_up(live, backup)
    whole, good, refused = live.read_bytes(), contents(backup), 0
    for start in range(0, len(whole), PAGE):
        live.write_bytes(whole[:start] + bytes(PAGE) + whole[start + PAGE :])
        try:
            back_up(live, backup)
        except HostError:
            refused += 1
        assert contents(backup) == good, start
    assert refused > 0.9 * len(whole) / PAGE
    assert not list(tmp_path.glob(".backup*"))


async def test_an_emptied_database_replaces_no_backup_even_once_the_bot_has_run_on_it(live, tmp_path):
    backup = tmp_path / "backup.db"
    back_up(live, backup)
    good = backup.read_bytes()
    live.write_bytes(b"")
    with pytest.raises(HostError, match="is empty"):
        back_up(live, backup)
    async with open_store(live):
        with pytest.raises(HostError, match=r"has data that the database .* has lost"):
            back_up(live, backup)
    assert backup.read_bytes() == good


def names_in(folder):
    return sorted(path.name for path in (folder / "backups").glob("*"))


def test_a_few_daily_backups_are_kept(live, tmp_path):
    back_up_daily(live, 0, NOW)
    assert names_in(tmp_path) == []
    for hours in range(0, 100, 10):
        back_up_daily(live, 3, NOW + hours * HOUR)
    assert names_in(tmp_path) == ["live-2027-01-17.db", "live-2027-01-18.db", "live-2027-01-19.db"]
    assert contents(tmp_path / "backups/live-2027-01-19.db") == contents(live)


async def test_daily_backups_outlast_a_ruined_database(live, tmp_path):
    back_up_daily(live, 1, NOW)
    live.write_bytes(b"")
    with pytest.raises(HostError):
        back_up_daily(live, 1, NOW + DAY)
    async with open_store(live):
        back_up_daily(live, 1, NOW + 2 * DAY)
    assert names_in(tmp_path) == ["live-2027-01-15.db", "live-2027-01-17.db"]


def test_a_daily_backup_checks_the_new_copy_once_and_reads_no_table_of_the_old(live, monkeypatch):
    back_up_daily(live, 1, NOW)
    passes = Counter()

    @contextmanager
    def watched(path):
        def note(statement):
            if found := re.search(r"^PRAGMA (integrity_check)|^SELECT .* FROM (?!sqlite_)(\w+)", statement):
                passes[path.name, found[1] or found[2]] += 1

        with connect_read_only(path) as connection:
            connection.set_trace_callback(note)
            yield connection

    monkeypatch.setattr("bot.store.backups.connect_read_only", watched)
    today = back_up_daily(live, 1, NOW + DAY)
    assert names_in(live.parent) == [today.name]
    assert passes.pop(("copy.db", "integrity_check")) == 1
    assert passes[today.name, "games"] == 1
    assert {(name, count) for (name, _), count in passes.items()} == {(today.name, 1)}


def test_a_daily_backup_with_wiped_text_replaces_only_one_that_is_as_bad(live):
    back_up_daily(live, 1, NOW)
    with closing(sqlite3.connect(live)) as connection, connection:
        connection.execute("UPDATE games SET events = events || char(0)")
    for day in (1, 2):
        back_up_daily(live, 1, NOW + day * DAY)
    assert names_in(live.parent) == ["live-2027-01-15.db", "live-2027-01-17.db"]


def test_an_old_backup_that_cannot_be_read_is_not_kept(live):
    back_up_daily(live, 1, NOW).write_text("Remember the milk. " * 20)
    back_up_daily(live, 1, NOW + DAY)
    assert names_in(live.parent) == ["live-2027-01-16.db"]


@pytest.mark.logs_errors
async def test_a_daily_backup_that_fails_is_tried_less_and_less_often_until_it_works(live, monkeypatch):
    whole, waits = live.read_bytes(), []
    live.write_bytes(whole[:-PAGE] + bytes(PAGE))

    async def sleep(seconds):
        waits.append(seconds / MINUTE)
        if len(waits) == 7:
            live.write_bytes(whole)
        if len(waits) == 9:
            raise asyncio.CancelledError

    monkeypatch.setattr(asyncio, "sleep", sleep)
    with pytest.raises(asyncio.CancelledError):
        await keep_daily_backups(live, 1)
    assert waits == [20, 40, 80, 160, 320, 360, 360, 10, 10]
    assert names_in(live.parent)


async def test_an_upgrade_is_backed_up_first_and_logged(tmp_path, caplog):
    caplog.set_level("INFO")
    path = Path(shutil.copy(FIXTURES / "format-4.db", tmp_path / "live.db"))
    for _ in range(2):
        async with open_store(path):
            pass
    (backup,) = (tmp_path / "backups").iterdir()
    assert check_version(backup) == 4
    assert contents(backup) == contents(FIXTURES / "format-4.db")
    assert (
        f"from format 4 to {VERSION}, which older releases refuse. To go back, restore {backup}."
        in caplog.text
    )
    back_up_daily(path, 0, time.time() + 29 * DAY)
    assert backup.exists()
    back_up_daily(path, 0, time.time() + 31 * DAY)
    assert not backup.exists()


async def test_there_is_no_upgrade_without_its_backup(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-4.db", tmp_path / "live.db"))
    (tmp_path / "backups").touch()
    with pytest.raises(HostError, match="backups"):
        async with open_store(path):
            pass
    assert filecmp.cmp(path, FIXTURES / "format-4.db", shallow=False)
