"""A failing database, and a failing computer player."""

import asyncio

import pytest

from engine.computer import Level
from tests.positions import ANN_TO_LEAD


@pytest.mark.logs_errors
async def test_a_full_disk_leaves_the_move_unmade_and_says_so(club):
    await club.set_up(ANN_TO_LEAD)
    before = await club.store.games.load(1)
    database = club.store.games._database
    await database.run("CREATE TABLE ballast (weight BLOB)")
    await database.run(
        "CREATE TRIGGER fill AFTER UPDATE ON games BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"
    )
    await database.run("PRAGMA max_page_count = 1")
    answer = await club.ann.tap("7♦")
    assert answer.private
    assert "couldn't save that" in answer
    assert "couldn't save that" in await club.ann.tap("Resign", await club.ann.ask_to_resign())
    assert await club.store.games.load(1) == before
    await database.run("DROP TRIGGER fill")
    assert "Count 7" in await club.ann.tap("7♦")


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    ["events = '[\"play\",0'", "events = ''", 'events = \'["turn",[5,"H"]]\'', "terms = '{'", "stage = 9"],
)
async def test_one_unreadable_game_stops_no_other(club, damage, caplog):
    dan = club.person("Dan")
    await club.set_up(ANN_TO_LEAD)
    await club.set_up(ANN_TO_LEAD, club.cat, dan)
    club.run_sql(f"UPDATE games SET {damage} WHERE id = 1")
    await club.restart(clean=False)
    assert "Count 7" in await club.cat.tap("7♦")
    assert "damaged" in await club.ann.tap("7♦")
    assert "no open games" in await club.ann.command("games")
    assert "game 1 is unreadable" in caplog.text


async def test_a_slow_commit_is_deferred_and_then_shown(club, monkeypatch):
    await club.set_up(ANN_TO_LEAD)
    monkeypatch.setattr("bot.chat.reply.DEFER_SECONDS", 0.01)
    save = club.store.games.save

    async def slow_save(*arguments):
        await asyncio.sleep(0.05)
        return await save(*arguments)

    monkeypatch.setattr(club.store.games, "save", slow_save)
    assert "Count 7" in await club.ann.tap("7♦")
    assert club.ann.last_result.deferred


@pytest.mark.logs_errors
async def test_the_computer_tries_again_after_a_fault(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.play.game.room.COMPUTER_RETRY_SECONDS", 60)
        patch.setattr("bot.play.game.room.choose", lambda *_: 1 / 0)
        await club.set_up(ANN_TO_LEAD + "play: KS", club.ann, Level.CLUB)
    await club.env.advance_time(61)
    assert "Your turn" in club.ann.panel
