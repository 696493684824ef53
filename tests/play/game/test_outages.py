"""Time counts only while its player could have moved, and been told."""

from contextlib import suppress
from datetime import timedelta

import discord
import pytest
from simcord.backend import serializers

from bot.errors import StoreError
from bot.model.pace import HOUR, MINUTE, Pace
from bot.model.refusal import Refused
from bot.play.alarm import CHECK_SECONDS
from bot.store.runs import StopwatchStore
from engine.actions import Throw
from tests.chat.features import test_duel as duels
from tests.positions import UNTHROWN, at

pytestmark = [pytest.mark.logs_errors, pytest.mark.usefixtures("slow_retries")]


def discord_fails(club):
    club.refuse("*", "*", 503)
    return club.relent


def the_token_is_refused(club):
    club.refuse("*", "/channels/*", 401)
    return club.relent


def the_server_is_unavailable(club):
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    payload = serializers.guild_create_payload(backend, backend.guilds[club.guild.id])
    return lambda: backend.emit("GUILD_CREATE", payload | {"unavailable": False})


def saves_fail(club):
    club.run_sql("CREATE TRIGGER no BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'no'); END")
    return lambda: club.run_sql("DROP TRIGGER no")


OUTAGES = [discord_fails, the_token_is_refused, the_server_is_unavailable, saves_fail]


async def claims(club):
    """Whether Ben can take the game. Not by a tap, after which the simulator waits for near timers."""
    with club.env._bot_scope(), suppress(Refused):
        await (await club.room.table(1)).claim(1)
        return True
    return False


@pytest.mark.parametrize("outage", OUTAGES)
@pytest.mark.parametrize("begins", [10, 4 * MINUTE + 30])
async def test_nobody_loses_on_time_to_an_outage(club, outage, begins):
    await club.set_up(at(40, 50))
    await club.env.advance_time(begins)
    recover = outage(club)
    await club.env.advance_time(20 * MINUTE)
    recover()
    await club.env.advance_time(0)
    assert not await claims(club)
    await club.env.advance_time(55)
    assert not await claims(club)
    await club.env.advance_time(12 * MINUTE)
    assert await claims(club)
    assert any("time is running out" in seen or "out of time" in seen for seen in club.ann.dms)


@pytest.mark.parametrize("outage", OUTAGES)
async def test_time_that_is_owed_outlasts_a_restart(club, outage):
    await club.set_up(at(40, 50))
    await club.env.advance_time(10)
    recover = outage(club)
    await club.env.advance_time(4 * MINUTE + 45)
    recover()
    await club.restart()
    await club.env.advance_time(55)
    assert not await claims(club)
    await club.env.advance_time(6 * MINUTE)
    assert await claims(club)


@pytest.mark.parametrize("outage", OUTAGES)
async def test_a_kill_during_an_outage_leaves_the_time_of_a_warning(club, outage):
    await club.set_up(at(40, 50))
    await club.env.advance_time(10)
    recover = outage(club)
    for seconds in (4 * MINUTE, 51, 58):
        await club.env.advance_time(seconds)
    await club.as_bot(club.room.save_clocks())
    # A kill stores nothing more.
    club.room._opened = False
    recover()
    await club.restart(clean=False)
    await club.env.advance_time(55)
    assert not await claims(club)
    await club.env.advance_time(6 * MINUTE)
    assert await claims(club)


@pytest.mark.parametrize(("down_for", "claimed"), [(5, True), (HOUR, False)])
async def test_only_a_long_stop_adds_to_a_players_last_seconds(club, down_for, claimed):
    await club.set_up(at(40, 50))
    await club.env.advance_time(5 * MINUTE - 5)
    await club.restart(down_for=down_for)
    await club.env.advance_time(30)
    assert await claims(club) == claimed


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("outage", [discord_fails, the_server_is_unavailable, saves_fail])
async def test_a_duel_is_given_back_an_outage_once_though_both_its_games_meet_it(club, outage):
    message = await duels.begin(club)
    await club.as_bot(club.room.save_clocks())
    recover = outage(club)
    for table in await club.room.tables([1, 2]):
        view = table.seat_view(0)
        with club.env._bot_scope(), suppress(StoreError):
            await table.move(0, view.prompt, Throw(view.hand[:2]))
    await club.env.advance_time(HOUR)
    recover()
    await club.as_bot(club.room.save_clocks())
    await club.env.advance_time(MINUTE)
    await club.env.advance_time(47 * HOUR + 50 * MINUTE)
    assert "My hand" in message.labels
    await club.env.advance_time(20 * MINUTE)
    assert "Another duel" in message.labels


@pytest.mark.usefixtures("expert")
async def test_a_duel_waits_for_a_reminder_that_is_not_getting_through(club):
    message = await duels.begin(club)
    await club.env.advance_time(35 * HOUR)
    recover = discord_fails(club)
    for _ in range(3):
        await club.env.advance_time(5 * HOUR)
    recover()
    await club.env.advance_time(MINUTE)
    await club.env.advance_time(11 * HOUR)
    assert "My hand" in message.labels


async def test_a_challenge_closes_when_it_said_though_the_clock_is_set_back(club, monkeypatch):
    challenge = await club.ann.command("challenge", pace="live")
    utcnow = discord.utils.utcnow
    monkeypatch.setattr("discord.utils.utcnow", lambda: utcnow() - timedelta(hours=3))
    await club.env.advance_time(9 * MINUTE)
    assert "Accept" in challenge.labels
    await club.env.advance_time(MINUTE + 1)
    assert challenge.labels == []


async def test_what_a_kill_would_leave_after_failed_saves_has_time_on_the_clock(club):
    async def stored_time_left():
        await club.as_bot(club.room.save_clocks())
        saved = await StopwatchStore(club.store.database).load()
        return (await club.store.games.load(1)).clock.deadline - saved.reading

    await club.set_up(at(40, 50))
    recover = saves_fail(club)
    await club.env.advance_time(6 * MINUTE + 10)
    assert await stored_time_left() > 4 * MINUTE
    recover()
    assert await stored_time_left() > 4 * MINUTE


async def test_the_time_that_a_player_had_is_what_they_get_back(club):
    await club.set_up(at(40, 50))
    await club.env.advance_time(MINUTE)
    await club.as_bot(club.room.save_clocks())
    recover = saves_fail(club)
    assert "couldn't save" in await club.ann.tap("7♦")
    await club.env.advance_time(6 * MINUTE)
    recover()
    await club.env.advance_time(4 * MINUTE - 5)
    assert not await claims(club)
    await club.env.advance_time(70)
    assert await claims(club)


async def test_a_game_in_which_nobody_got_their_cards_is_not_called_off(club):
    discord_fails(club)
    await club.set_up(UNTHROWN)
    await club.env.advance_time(20 * MINUTE)
    club.relent()
    await club.env.advance_time(3 * MINUTE)
    assert len(club.ann.panel.cards) == 6


async def test_an_outage_that_reaches_only_the_waiting_player_gives_nothing_back(club):
    await club.set_up(at(40, 50))
    club.refuse("*", f"/channels/{club.ben.user.dm_channel.id}/*", 503)
    await club.env.advance_time(5 * MINUTE + 1)
    assert await claims(club)


async def test_a_player_who_was_out_of_time_before_it_began_still_is(club):
    await club.set_up(at(40, 50))
    await club.env.advance_time(6 * MINUTE)
    recover = the_server_is_unavailable(club)
    await club.env.advance_time(HOUR)
    recover()
    assert await claims(club)


async def test_a_step_of_the_hosts_clock_expires_a_challenge_and_takes_no_time_from_a_move(club, monkeypatch):
    monkeypatch.setattr("bot.play.alarm.CHECK_SECONDS", CHECK_SECONDS)
    await club.set_up(at(40, 50), pace=Pace.RELAXED)
    challenge = await club.cat.command("challenge", pace="relaxed")
    club.env.backend.clock._epoch += timedelta(days=3)
    await club.env.advance_time(61)
    assert "has expired" in challenge
    assert "⏰" not in club.table


async def test_one_failing_job_holds_up_no_clock(club):
    async def broken():
        raise ValueError

    club.room.jobs.insert(0, broken)
    await club.set_up(at(40, 50))
    await club.env.advance_time(5 * MINUTE + 1)
    assert await claims(club)
