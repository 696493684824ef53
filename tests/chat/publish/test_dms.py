"""A new deal's DM, when requests by id are queueing."""

import pytest

from bot.chat.publish.rate_limiter import RateLimiter
from bot.model.pace import Pace
from tests.chat.publish.test_alerts import notifications
from tests.positions import ANN_TO_LEAD


@pytest.fixture
async def overloaded(club, monkeypatch):
    await club.challenge()
    monkeypatch.setattr(RateLimiter, "is_overloaded", True)


def posts_by_id(club, person):
    return len(club.requests("POST", f"/channels/{person.user.dm_channel.id}/messages"))


async def test_it_follows_up_the_last_tap_and_outlasts_that_token(club, overloaded):
    await club.play(until=lambda: "Deal 3" in club.ann.panel)
    for person in (club.ann, club.ben):
        assert (len(person.dms), posts_by_id(club, person)) == (3, 1)
        assert [bool(seen.cards) for seen in person.dms] == [False, False, True]
    await club.restart(clean=False)
    await club.play(until=lambda: "Deal 4" in club.ann.panel)
    assert [bool(seen.cards) for seen in club.ann.dms] == [False, False, False, True]


async def test_it_goes_by_id_if_the_follow_up_is_refused(club, overloaded):
    club.refuse("POST", "/webhooks/*", 404, 10015)
    await club.play(until=lambda: "Deal 2" in club.ann.panel)
    assert (len(club.ann.dms), posts_by_id(club, club.ann)) == (2, 2)


async def test_an_alert_goes_by_id_since_a_follow_up_is_silent(club, monkeypatch):
    await club.set_up(ANN_TO_LEAD, pace=Pace.RELAXED)
    monkeypatch.setattr(RateLimiter, "is_overloaded", True)
    await club.ann.tap("7♦")
    await club.env.advance_time(61)
    await club.ben.tap("8♣")
    assert notifications(club.ann) == ["🔔 It's your turn."]
