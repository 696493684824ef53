"""Each of the monkey's checks, failing on a fault that is planted for it."""

import logging
import sqlite3
from contextlib import closing
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.model.refusal import RequestRefusal
from bot.play.game.table import Table
from bot.render.refusal import explain
from bot.render.words import card_label
from tests.monkey import books, wounds
from tests.monkey.run import Monkey
from tests.monkey.stored import Memory
from tests.monkey.world import Backup, World

pytestmark = pytest.mark.logs_errors


@pytest.fixture
def world(tmp_path):
    """With a game just dealt, between the first and last of its people."""
    with World(0, tmp_path / "cribbage.db").running() as world:
        world.command(world.people[0], world.channels[0], "cribbage challenge", {"friend": world.people[-1]})
        world.wait(2)
        tap(world, world.people[-1], "Accept")
        yield world


def tap(world, person, verb):
    seen = (shown for shown in world.screens.newest() if shown.reader in (None, person.id))
    world.tap(person, *next((shown, key) for shown in seen for key in shown.keys if key.verb == verb))
    world.wait(4)


def rewrite(world, reader, **fields):
    shown = next(shown for shown in world.screens.newest() if shown.reader == reader)
    world.backend.edit_message(shown.raw.channel_id, shown.id, fields)


def execute(world, sql):
    with closing(sqlite3.connect(world.stored.path)) as connection:
        connection.executescript(sql)


def reckon(world):
    Monkey(world, Random(0)).reckon()


def found(world):
    return "\n".join(f"{check}: {what}" for check, what, _ in world.findings)


def test_a_tap_with_no_answer(world):
    world.backend.subscribers.clear()
    tap(world, world.people[0], "PickCard")
    assert "answers: no answer to PickCard" in found(world)


def test_something_going_wrong(world):
    rewrite(world, None, content=explain(RequestRefusal.FAILED))
    assert "answers: 'Something went wrong'" in found(world)


def test_an_error_that_no_trouble_explains(world):
    logging.getLogger("bot").error("it failed", exc_info=KeyError(1))
    assert "errors: it failed" in found(world)


def test_a_message_that_is_too_long(world):
    channel = world.life.bot.get_partial_messageable(world.channels[0].id)
    with pytest.raises(Exception, match="50035"):
        world.life.loop.run_until_complete(channel.send("x" * 2001))
    assert "limits: Discord rejected POST" in found(world)


@pytest.mark.parametrize("place", ["content", "label", "custom_id"])
@pytest.mark.parametrize("public", [False, True])
def test_another_players_card(world, place, public):
    (game,) = world.stored.open_games
    card = game.state.hands[1][0]
    parts = {"content": "Deal 1", "label": "Play", "custom_id": "crib:hand:1:0:"}
    parts[place] = f"crib:play:1:0:{card}" if place == "custom_id" else card_label(card)
    content = parts.pop("content")
    row = {"type": 1, "components": [{"type": 2, "style": 1, **parts}]}
    rewrite(world, None if public else game.people[0], content=content, components=[row])
    assert f"hidden: hidden cards ['{card}']" in found(world)


@pytest.mark.parametrize(
    "text",
    [
        "**Deal 2**\n-# {last} You: a pair\n-# Last deal: Your hand 4\n{this}",
        "**The show of deal 1**\n> {last}\n**This deal** · Your crib\n{this}",
    ],
)
def test_a_card_that_is_known_only_in_the_messages_other_deal(world, text):
    game, monkey = world.stored.games[1], Monkey(world, world.chance)
    while 2 not in world.stored.games[1].dealt:
        monkey.try_to_move(game, world.person(game.awaited[0]))
        world.wait(1.2)
    reader = game.people[0]
    first, second = (game.known_to(reader, deal) for deal in (1, 2))
    last, this = min(first - second), min(second - first)
    rewrite(world, reader, content=text.format(last=last, this=this), components=[], attachments=[])
    assert found(world) == ""
    rewrite(world, reader, content=text.format(last=this, this=last), components=[], attachments=[])
    assert f"hidden: hidden cards {sorted([last, this])}" in found(world)


@pytest.mark.parametrize("stays", [False, True])
def test_a_message_that_does_not_close(world, monkeypatch, stays):
    if stays:
        monkeypatch.setattr("bot.chat.asides._delete", AsyncMock())
    world.command(world.people[2], None, "cribbage vs-bot", {"level": "beginner"})
    world.wait(4)
    for verb in ("AskHint", "CloseAnswer"):
        tap(world, world.people[2], verb)
    world.wait(16 * 60)
    assert ("answers: no answer to CloseAnswer" in found(world)) == stays


def test_an_early_secret(world):
    rewrite(world, None, content=world.stored.open_games[0].secret)
    assert "hidden: the secret of game 1" in found(world)


def test_a_game_that_sticks(world):
    execute(world, "CREATE TRIGGER stuck BEFORE UPDATE ON games BEGIN SELECT raise(IGNORE); END")
    world.restart(clean=True, down_for=1)
    world.life.bot.services.room.stop_clocks()
    reckon(world)
    assert "sticks: game 1 cannot be played on" in found(world)
    assert "sticks: game 1 never ended" in found(world)


def imbalances(world):
    loop, stats = world.life.loop, world.life.store.stats
    return "\n".join(books.imbalances(world.stored, lambda it: loop.run_until_complete(stats.tallies(it))))


def check_each_is_found(world, faults):
    """Each is some SQL, with what it should be found to be. The database is put back after each."""
    assert imbalances(world) + found(world) == ""
    with closing(sqlite3.connect(":memory:")) as whole, closing(sqlite3.connect(world.stored.path)) as live:
        live.backup(whole)
        for sql, finding in faults.items():
            execute(world, sql)
            assert finding in imbalances(world), sql
            whole.backup(live)


def play_past_half_way(world, game):
    monkey = Monkey(world, world.chance)
    while max(world.stored.games[game.id].state.scores) < 61:
        monkey.try_to_move(game, world.person(game.awaited[0]))
        world.wait(1.2)


def resign(world, person):
    tap(world, person, "OpenMore")
    tap(world, person, "Resign")
    tap(world, person, "ConfirmResign")


@pytest.mark.usefixtures("expert")
def test_books_that_do_not_balance(world):
    play_past_half_way(world, world.stored.games[1])
    resign(world, world.people[0])
    world.command(world.people[0], world.channels[0], "cribbage daily", {})
    world.wait(4)
    faults = {
        "UPDATE seats SET outcome = 'won'": "has a seat marked won",
        "UPDATE results SET won = 1": "tallies",
        "DELETE FROM results WHERE won": "results",
        "UPDATE meetings SET wins = wins + 1": "lifetime scores",
        "UPDATE ratings SET mu = mu + 0.01": "ratings",
        "UPDATE boards SET value = 2 WHERE period LIKE '%W%'": "boards for weeks",
        "UPDATE attempts SET margin = 5": "attempts",
        "INSERT INTO reviews (game_id, review) VALUES (99, '')": "a foreign key of reviews",
        "PRAGMA writable_schema = ON; PRAGMA schema_version = 999; UPDATE sqlite_master"
        " SET sql = replace(sql, 'guild_id', 'id') WHERE name = 'games_by_server'": "integrity",
    }
    check_each_is_found(world, faults)


def test_a_win_that_was_not_played_and_counts(world, monkeypatch):
    monkeypatch.setattr("bot.model.counts.is_played", lambda *_, **__: True)
    resign(world, world.people[0])
    assert "ratings: " in imbalances(world)
    assert "boards for all time: " in imbalances(world)


def test_honours_that_were_not_earned(world, monkeypatch):
    """Everyone resigns at once, in a night of three rounds and then in a knockout."""
    monkeypatch.setattr("engine.tournament.fixtures.is_played", lambda *_, **__: True)
    monkey = Monkey(world, world.chance)
    resign(world, world.people[0])
    for name, options in (("night", {"rounds": 3}), ("tournament", {"format": "knockout"})):
        open_event(world, name, options, *world.people[2:])
        while games := world.stored.open_games:
            loser = world.person(max(games[0].people))
            monkey.tap_the(loser, "OpenMore", game=games[0].id)
            if monkey.tap_the(loser, "Resign", game=games[0].id):
                tap(world, loser, "ConfirmResign")
            else:
                monkey.tap_the(loser, "OpenHand", game=games[0].id)
    for finding in ("season points: ", "slams: ", "titles: "):
        assert finding in imbalances(world)
    assert "season boards" not in imbalances(world)
    execute(world, "UPDATE boards SET value = value + 1 WHERE board = 'season'")
    assert "season boards" in imbalances(world)


def open_event(world, name, options, host, *others):
    world.command(host, world.channels[0], f"cribbage {name}", options)
    world.wait(2)
    for person in others:
        tap(world, person, "JoinEvent")
    tap(world, host, "StartEvent")


def test_a_host_who_removes_their_own_opponent(world, monkeypatch):
    for module in ("bot.play.club.changes", "bot.chat.features.club.events"):
        monkeypatch.setattr(f"{module}.check_may_remove", lambda *_: None)
    host, monkey = world.people[2], Monkey(world, world.chance)
    open_event(world, "night", {}, host, world.people[3])
    for verb in ("ManageEvent", "ChooseToRemove"):
        tap(world, host, verb)
    monkey.tap_the(host, "AskToRemove", entrant=1)
    tap(world, host, "RemoveEntrant")
    assert "fair play: game 2 was decided (settled), but by nobody outside it" in found(world)


def test_a_moderator_who_ends_their_own_game(world, monkeypatch):
    monkeypatch.setattr("bot.chat.features.game.ending._offered_resignation", AsyncMock(return_value=False))
    world.command(world.people[0], world.channels[0], "cribbage end", {})
    world.wait(2)
    for verb in ("AskToEndGame", "EndGame"):
        tap(world, world.people[0], verb)
    assert "fair play: game 1 was decided (ended_by_moderator), but by nobody outside it" in found(world)


def test_a_resignation_for_the_other_player(world, monkeypatch):
    real = Table.resign
    monkeypatch.setattr(Table, "resign", lambda table, seat, **agreed: real(table, 1 - seat, **agreed))
    resign(world, world.people[0])
    assert "fair play: game 1 was resigned for a player who had not asked for that" in found(world)


def test_a_block_that_voids_a_game(world, monkeypatch):
    monkeypatch.setattr("bot.delivery.seat.has_shut_us_out", lambda *_: False)
    world.command(world.people[2], None, "cribbage challenge", {"pace": "live"})
    world.wait(2)
    ((code,),) = world.stored.rows("SELECT code FROM invitations")
    world.command(world.people[3], None, "cribbage join", {"code": code})
    world.wait(3)
    world.blocking.add(world.people[3].id)
    world.wait(270)
    assert "fair play: game 2 is void (player_unreachable)" in found(world)


def damage(world, table, column, value):
    row = wounds.rows_of(world.stored.path, table)[0]
    world.stored.note_wound(wounds.write(world.stored.path, table, row, column, value))


def test_damage_that_moves_every_clock(world, monkeypatch):
    monkeypatch.setattr("bot.store.runs.median_low", max)
    world.restart(clean=True, down_for=1, meanwhile=lambda: damage(world, "stopwatch", "reading", 1e9))
    world.wait(5)
    assert "clocks: the stopwatch moved by" in found(world)
    assert "clocks: game 1 ended (" in found(world)


@pytest.mark.parametrize(
    "change", ["moved_at = moved_at + 1", "deadline = deadline - 1", "deadline = deadline + 1e5"]
)
def test_a_clock_that_moves_by_itself(world, change):
    with world.clocks_watched():
        execute(world, f"UPDATE games SET {change}")
    assert "clocks: the clock of game 1 went from" in found(world)


def test_a_game_that_is_set_aside_for_another_rows_damage(world):
    damage(world, "runs", "cut_short", "damaged")
    world.restart(clean=False, down_for=1, meanwhile=lambda: execute(world, "UPDATE games SET stage = 99"))
    assert "errors: game 1 is unreadable" in found(world)
    assert "game 1 has a seat marked void" in imbalances(world)


def test_damage_that_is_never_mended(world):
    resign(world, world.people[0])
    damage(world, "results", "pone_deals", 2**40)
    assert "never mended: results.pone_deals" in "".join(books.unmended(world.stored))
    assert imbalances(world) == ""


@pytest.mark.parametrize("careless", [False, True])
def test_a_button_that_acts_on_something_newer(world, monkeypatch, careless):
    if careless:
        monkeypatch.setattr("bot.store.runs.Runs.holds", AsyncMock(return_value=True))
    shown, key = next((shown, key) for shown, key in world.screens.stale if key.verb == "Accept")
    world.restore(Backup("an empty database", None, Memory()))
    world.command(world.people[2], world.channels[1], "cribbage challenge", {})
    world.wait(2)
    assert world.tap(world.people[3], shown, key).misdirected
    world.wait(4)
    assert ("buttons: Accept" in found(world)) == careless


def test_a_restore_that_brings_a_deleted_player_back(world, monkeypatch):
    backup, person = world.back_up(), world.people[-1]
    world.command(person, None, "cribbage privacy", {})
    world.wait(2)
    for verb in ("DeleteData", "ConfirmDeleteData"):
        tap(world, person, verb)
    world.deleted.append(person)
    monkeypatch.setattr("bot.play.account.Privacy.erase_again", AsyncMock())
    Monkey(world, world.chance).restore(backup)
    assert "deleted: a deleted player's name is in" in found(world)
    assert f"deleted: after a restore, a message is to or about {person.mark}" in found(world)


def test_a_reopened_game_that_moves_a_rating(world, monkeypatch):
    monkeypatch.setattr("bot.store.restore._reopen", lambda _: None)
    world.restore(world.back_up())
    world.wait(4)
    resign(world, world.people[0])
    assert "ratings: " in imbalances(world)


def test_a_player_who_is_still_in_the_file(world):
    assert list(books.traces(world.stored, world.people[0]))
    assert not list(books.traces(world.stored, world.people[2]))
