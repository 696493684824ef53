import gc
import logging
import os
import shutil
from functools import lru_cache
from pathlib import Path

# Before NumPy loads: its threads would only fight the other test processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from filelock import FileLock
from hypothesis import Phase, settings

from bot.chat.failures import Outlook
from bot.render.pictures.show import ShowPicture
from bot.render.pictures.table import TablePicture
from bot.store.schema import migrate
from engine.computer.expert.warm import warm_up
from tests.club import open_club

# Most examples are a seed for a whole game, and a smaller seed is no simpler, so nothing is shrunk.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, phases=[Phase.generate])
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # These wait on real clocks. Left to the end, they would leave the cores idle.
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/process", "tests/cli/test_demo")))


def pytest_collection_finish():
    # Or every full collection would sweep all that has been imported.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def pictures_drawn_once():
    """Most tests deal the same cards to the same people."""
    with pytest.MonkeyPatch.context() as patch:
        for kind in (TablePicture, ShowPicture):
            patch.setattr(kind, "png", lru_cache(maxsize=2048)(kind.png))
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is much quicker than running every migration again."""
    path = tmp_path_factory.mktemp("empty") / "cribbage.db"
    path.touch(mode=0o600)
    migrate(path)
    return path


@pytest.fixture
async def club(tmp_path, empty_database):
    async with open_club(Path(shutil.copy(empty_database, tmp_path))) as opened:
        yield opened


@pytest.fixture(scope="session")
def expert(tmp_path_factory):
    """Compiled ahead, since the simulator will not wait that long for the bot, and by one worker for all."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "expert.lock"):
        warm_up()


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """Background work logs its faults instead of raising them, so a logged error fails the test."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, errors[0].getMessage()


@pytest.fixture
def slow_retries(monkeypatch):
    """A retry that falls due soon after a tap would be run before the test could look."""
    monkeypatch.setattr("bot.chat.failures._WAITS", dict.fromkeys(Outlook, (60, 60)))
