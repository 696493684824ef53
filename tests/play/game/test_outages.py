"""Time counts only while its player could have moved, and been told."""

import sqlite3
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from simcord.backend import serializers

from bot.model.pace import HOUR, MINUTE, Pace
from bot.model.refusal import Refused
from bot.play.alarm import CHECK_SECONDS
from bot.store.stopwatch import StopwatchStore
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
    def run(sql):
        with closing(sqlite3.connect(club.path)) as connection:
            connection.execute(sql)

    run("CREATE TRIGGER no BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'no'); END")
    return lambda: run("DROP TRIGGER no")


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
