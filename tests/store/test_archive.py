"""Backups."""

import pytest

from bot.errors import HostError
from bot.store import open_store
from bot.store.archive import back_up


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
