import pytest

from tests.rig.players import Crowd
from tests.rig.process import BotProcess
from tests.rig.server import Discord


@pytest.fixture
async def discord():
    async with Discord(rate_limits=False) as served:
        yield served


@pytest.fixture
def crowd(discord):
    return Crowd(discord)


@pytest.fixture
async def bot(discord, crowd, tmp_path):
    settings = {"CRIBBAGE_REQUESTS_PER_SECOND": 10_000, "CRIBBAGE_LOG_LEVEL": "debug"}
    async with BotProcess(discord, tmp_path, **settings) as running:
        yield running
