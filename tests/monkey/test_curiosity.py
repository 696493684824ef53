"""How the monkey comes to tap rare buttons."""

from random import Random

import pytest

from tests.monkey.curiosity import OUT_OF_REACH, unreached
from tests.monkey.run import Monkey
from tests.monkey.screens import VERBS
from tests.monkey.starts import Start, old_rivals
from tests.monkey.world import World

pytestmark = pytest.mark.logs_errors


@pytest.fixture
def monkey(tmp_path):
    with World(0, tmp_path / "cribbage.db").running() as world:
        yield Monkey(world, Random(0))


def test_a_button_that_was_only_refused_is_not_reached(monkey):
    start = Start(monkey)
    host, friend, stranger, _ = start.people
    start.command(host, "challenge", {"friend": friend})
    start.tap(stranger, "Accept")
    assert monkey.world.counts["verb", "Accept"] == 1
    assert "Accept" in unreached(monkey.world.counts, [])
    start.tap(friend, "Accept")
    assert "Accept" not in unreached(monkey.world.counts, [])


def test_it_goes_back_for_the_answer_that_it_did_not_give(monkey):
    start, counts = Start(monkey), monkey.world.counts
    old_rivals(start)
    # Nothing else is new to it.
    counts.update(("served", verb) for verb in VERBS if verb != "ConfirmWithdrawTally")
    monkey.try_something_new()
    assert counts["served", "ConfirmWithdrawTally"]
    assert not counts["stale taps"]
    assert monkey.world.findings == []


def test_only_real_buttons_are_excused():
    assert set(OUT_OF_REACH) <= set(VERBS)
