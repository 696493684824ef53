"""The monkey's way with forms, tried on Say."""

from random import Random

import pytest

from tests.monkey.run import Monkey
from tests.monkey.world import World

pytestmark = pytest.mark.logs_errors


def open_form(monkey, person):
    monkey.tap_the(person, "OpenTalk")
    opened = monkey.tap_the(person, "SayOwnWords")
    assert opened.record.modal
    return opened


@pytest.fixture(params=["in a server", "outside"])
def monkey(request, tmp_path):
    with World(0, tmp_path / "cribbage.db").running() as world:
        monkey, host, friend = Monkey(world, Random(0)), world.people[0], world.people[-1]
        if request.param == "outside":
            world.command_outside(host, world.outside[0], "cribbage challenge", {"friend": friend})
        else:
            world.command(host, world.channels[0], "cribbage challenge", {"friend": friend})
        world.wait(2)
        monkey.tap_the(friend, "Accept")
        world.wait(4)
        yield monkey


def test_forms_are_sent_at_once_or_late_or_never_and_some_are_accepted(monkey):
    world = monkey.world
    for _ in range(30):
        monkey.answer_form(open_form(monkey, world.people[-1]))
        world.wait(8)
    world.wait(16 * 60)
    monkey.send_old_form()
    world.wait(16 * 60)
    assert world.findings == []
    assert 0 < world.counts["forms sent late"] < world.counts["forms sent"] < world.counts["forms opened"]
    assert any("Nice cut" in shown.text for shown in world.screens.every())


def test_a_form_that_is_sent_must_be_answered(monkey):
    world = monkey.world
    opened = open_form(monkey, world.people[-1])
    world.backend.subscribers.clear()
    world.send_form(opened, {"words": "Hello"})
    world.wait(4)
    ((_, what, _),) = world.findings
    assert what.startswith("no answer to the form of SayOwnWords")
