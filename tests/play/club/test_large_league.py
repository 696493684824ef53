"""What one result costs does not grow with its league. The work is counted, and not timed."""

import gc
from dataclasses import replace

import pytest

from bot.model.event import ClubEvent
from bot.model.pace import ALLOWANCES, DAY, Pace
from bot.model.player import DELETED, Player
from bot.store import open_store
from bot.store.account.erasure import ErasureStore
from bot.store.club import events as stored_events
from engine.tournament import memo, state
from engine.tournament.fixtures import Outcome
from tests.leagues import League

PLAYERS, TABLES = 12, 6


@pytest.fixture
async def league(tmp_path, monkeypatch):
    """With all eleven rounds dealt, and the first five finished."""
    # Earlier tests may have all but filled it.
    monkeypatch.setattr(memo, "MOST_REMEMBERED", 10**6)
    async with open_store(tmp_path / "league.db") as store:
        await store.database.run("PRAGMA synchronous = OFF")
        league = League(store)
        await league.start(PLAYERS)
        for _ in range(PLAYERS - 2):
            await league.next_day()
        await league.end_games(5 * TABLES)
        yield league
        await league.room.close()


def calls_to(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)

    def noted(*arguments):
        calls.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(owner, name, noted)
    return calls


async def awaited(league):
    return (await league.store.events.load(league.id)).tournament.awaited


async def test_a_result_touches_only_its_own_game_and_round(league, monkeypatch):
    decoded = calls_to(monkeypatch, stored_events, "_event")
    encoded = calls_to(monkeypatch, stored_events._ROUND, "dump_json")
    looked_up = calls_to(monkeypatch, stored_events, "_place")
    scanned = calls_to(monkeypatch, state, "tables")
    added_up = calls_to(monkeypatch, Outcome, "card")
    await league.end_games(1)
    assert len(await awaited(league)) == 6 * TABLES - 1
    assert (len(decoded), len(encoded), len(scanned), len(added_up)) == (0, 1, 1, 2)
    assert {key for _, key in looked_up} == {(6, 1, 1)}


async def test_results_that_come_together_are_saved_together(league, monkeypatch):
    saved = calls_to(monkeypatch, league.store.events, "save")
    await league.end_games(3 * TABLES)
    assert len(await awaited(league)) == 3 * TABLES
    assert len(saved) <= 2


@pytest.mark.logs_errors
async def test_a_stream_of_results_does_not_put_off_the_look_at_every_game(league):
    damaged = league.playing.popitem()[0]
    gc.collect()
    await league.store.database.run("UPDATE games SET events = 'x' WHERE id = ?", [damaged])
    assert await league.room.tables([damaged]) == []
    for _ in range(3):
        await league.next_day(0.4 * ALLOWANCES[Pace.RELAXED].warning / DAY)
        await league.end_games(1)
    assert len(await awaited(league)) == 6 * TABLES - 4


async def test_the_document_is_the_whole_event_whatever_it_is_called(league):
    event = replace(await league.store.events.load(league.id), name='"rounds":[]')
    await league.store.events.save(event)
    ((document,),) = await league.store.database.run("SELECT night FROM nights")
    assert document == stored_events._EVENT.dump_json(event, by_alias=True).decode()


@pytest.mark.logs_errors
async def test_damage_is_met_even_while_the_event_is_in_memory(league):
    await league.store.database.run("UPDATE nights SET night = replace(night, 'resigned', 'resign')")
    assert await league.store.events.load(league.id) is None
    assert await league.store.database.run("SELECT 1 FROM damaged WHERE source = 'nights'")


async def test_a_deleted_player_is_in_no_event_in_memory(league):
    gone = Player("Quillfeather", 99)
    await league.events.hand_over(league.id, None, gone)
    async with league.events.paused(gone.user_id) as theirs:
        assert await ErasureStore(league.store.database).erase(gone, theirs, (), "2026-01-01")
        theirs.clear()
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is ClubEvent and each.host is gone]
    assert (await league.store.events.load(league.id)).announcements[-1].by == DELETED
