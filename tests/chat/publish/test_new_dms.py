"""DMs to people who have had none: the hourly budget, and a quarantine."""

import logging

import pytest

from bot.model.pace import DAY, HOUR, MINUTE, Pace
from bot.process.health import DmState
from tests.chat.features.game.test_codes import invite, join
from tests.chats import Chat
from tests.club import SETTINGS, open_club
from tests.positions import UNTHROWN

pytestmark = pytest.mark.usefixtures("slow_retries")

OPEN_A_DM = "POST", "/users/@me/channels"


def state(club):
    # By the simulator's clock, and not by how long this machine has been up.
    with club.env._bot_scope():
        return club.env.bot.services.sender.new_dms.state


async def test_past_the_budget_a_hand_is_in_the_channel_until_the_hour_is_up(tmp_path, caplog):
    settings = SETTINGS.model_copy(update={"cribbage_new_dms_per_hour": 2})
    async with open_club(tmp_path / "cribbage.db", settings=settings) as club:
        dee = club.person("Dee")
        await club.challenge()
        await club.set_up(UNTHROWN, club.cat, dee, pace=Pace.RELAXED)
        notice = next(seen for seen in club.messages() if seen.raw.ping_user_ids == [dee.id])
        assert "can't DM you just now" in notice
        await club.env.advance_time(55 * MINUTE)
        assert (len(club.requests(*OPEN_A_DM)), state(club)) == (2, DmState.BUDGET_SPENT)
        await club.env.advance_time(15 * MINUTE)
        assert [len(person.dms[-1].cards) for person in (club.cat, dee)] == [6, 6]
    assert caplog.text.count("CRIBBAGE_NEW_DMS_PER_HOUR") == 1


async def test_a_quarantine_is_tried_hourly_until_it_is_lifted(club, caplog):
    caplog.set_level(logging.INFO)
    club.refuse(*OPEN_A_DM, 403, 20026)
    await club.set_up(UNTHROWN, pace=Pace.RELAXED)
    await club.env.advance_time(3 * HOUR)
    assert 3 <= len(club.requests(*OPEN_A_DM)) <= 6
    assert state(club) is DmState.QUARANTINED
    club.relent()
    await club.env.advance_time(HOUR + 10 * MINUTE)
    assert [len(person.dms[-1].cards) for person in (club.ann, club.ben)] == [6, 6]
    assert state(club) is DmState.OPEN
    assert (caplog.text.count("has quarantined"), caplog.text.count("quarantine is over")) == (1, 1)


async def test_a_game_with_no_channel_waits_out_a_quarantine(club, monkeypatch):
    monkeypatch.setattr("bot.chat.publish.dms.RETRY_SECONDS", (6 * HOUR, 6 * HOUR))
    dee, eli = Chat(club, "Dee", "Eli").people
    for person in (dee, eli):
        person.install()
    _, code = await invite(dee, pace="relaxed")
    club.refuse("POST", f"/channels/{dee.user.dm_channel.id}/messages", 403, 20026)
    await join(eli, code)
    await eli.take_turn()
    await club.env.advance_time(10 * DAY)
    assert "Claim" not in " ".join(eli.panel.labels)
    club.relent()
    await club.env.advance_time(6 * HOUR)
    assert "Claim" not in " ".join(eli.panel.labels)
    await dee.take_turn()
    assert len(dee.panel.cards) == len(eli.panel.cards) == 4


@pytest.mark.usefixtures("expert")
async def test_a_duels_news_goes_to_the_channel_at_once(club):
    club.refuse(*OPEN_A_DM, 403, 20026)
    await club.ben.tap("Accept", await club.ann.command("duel", friend=club.ben))
    assert [club.ann.id] in [seen.raw.ping_user_ids for seen in club.messages()]
