"""Each of the monkey's checks, failing on a fault that is planted for it."""

import logging
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.model.refusal import RequestRefusal
from bot.render.refusal import explain
from bot.render.words import card_label
from tests.monkey import books
from tests.monkey.run import Monkey
from tests.monkey.world import World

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


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE seats SET outcome = 'won'", "has a seat marked won"),
        ("UPDATE results SET won = 1", "books: tallies"),
        ("DELETE FROM results WHERE won", "books: results"),
        ("UPDATE meetings SET wins = wins + 1", "books: lifetime scores"),
        ("UPDATE ratings SET mu = mu + 0.01", "books: ratings"),
        ("UPDATE boards SET value = 2 WHERE period LIKE '%W%'", "books: boards for weeks"),
        ("INSERT INTO reviews (game_id, review) VALUES (99, '')", "a foreign key of reviews"),
        (
            "PRAGMA writable_schema = ON; PRAGMA schema_version = 999;"
            " UPDATE sqlite_master SET sql = replace(sql, 'guild_id', 'id') WHERE name = 'games_by_server'",
            "books: integrity",
        ),
    ],
)
def test_books_that_do_not_balance(world, damage, finding):
    while len(world.stored.games[1].state.deals) < 2:
        Monkey(world, world.chance).play()
    tap(world, world.people[0], "Resign")
    tap(world, world.people[0], "ConfirmResign")
    reckon(world)
    assert found(world) == ""
    execute(world, damage)
    reckon(world)
    assert finding in found(world)


def test_a_player_who_is_still_in_the_file(world):
    assert list(books.traces(world.stored, world.people[0]))
    assert not list(books.traces(world.stored, world.people[2]))
