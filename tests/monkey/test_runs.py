from random import Random

import pytest

from tests.monkey.run import Monkey, run
from tests.monkey.world import World

# The monkey itself tells the errors that its trouble explains from those that it does not.
pytestmark = [pytest.mark.logs_errors, pytest.mark.usefixtures("expert")]


@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_finds_nothing_wrong(seed, tmp_path):
    report = run(seed, 500, tmp_path)
    if report.findings:
        pytest.fail(str(report), pytrace=False)


def run_with_every_mishap(folder):
    """A short run would meet few of them by chance."""
    with World(3, folder / "monkey.db").running() as world:
        monkey = Monkey(world, Random(3))
        monkey.hold_event()
        backup = world.back_up()
        for mishap in (
            *(monkey.duel, monkey.play_by_code, monkey.decide, monkey.block, monkey.damage, monkey.damage),
            lambda: monkey.restore(None),
            lambda: monkey.restore(backup),
            *(monkey.decide, monkey.damage),
        ):
            mishap()
            for _ in range(8):
                monkey.step()
        monkey.reckon()
        return world.counts, world.findings, list(world.steps)


def test_a_seed_gives_the_same_run_again(tmp_path_factory):
    first, second = (run_with_every_mishap(tmp_path_factory.mktemp("run")) for _ in range(2))
    assert first == second
    counts, findings, _ = first
    assert findings == []
    assert all(counts[what] for what in ("blocks", "damaged rows", "restores"))
