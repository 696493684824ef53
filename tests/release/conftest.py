import pytest

from tests.release.world import upgraded


@pytest.fixture
async def club(tmp_path):
    async with upgraded(tmp_path) as opened:
        yield opened
