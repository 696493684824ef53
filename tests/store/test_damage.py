"""One bad value, in every column of every table, costs its row and nothing else."""

import asyncio
import logging
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

import pytest

from bot.delivery.seat import Route, SeatDelivery
from bot.errors import UnreadableGame
from bot.model.counting import OwnCount
from bot.model.event import ClubEvent
from bot.model.history import BoardGame, PaperTally
from bot.model.offer import Offer, ToDuel
from bot.model.origin import DailyGame
from bot.model.pace import Pace, Stage
from bot.model.player import DELETED, Player, Preferences, with_computers
from bot.model.setup import Setup, Terms
from bot.model.stats import Board, Period
from bot.model.talk import Remark
from bot.model.venue import MessageCopy, Venue
from bot.play.account import export_files
from bot.play.game.lobby import Lobby
from bot.play.game.room import Room
from bot.render.club.leaderboard import leaderboard_screen
from bot.render.club.stats import Career, card_screen
from bot.store import open_store
from bot.store.account.erasure import ErasureStore, RetentionStore, note_deletion
from bot.store.account.export import ExportStore
from bot.store.club.boards import add_season_cards
from bot.store.daily import DailyStore
from bot.store.damage import COLUMNS
from bot.store.duel import DuelStore
from bot.store.game.games import Clock
from bot.store.reminders import ReminderStore
from bot.store.runs import SavedStopwatch, StopwatchStore
from bot.store.schema import MIGRATIONS
from engine.actions import Quit
from engine.cards import PACK
from engine.coach.marks import Grade
from engine.coach.review import Review
from engine.computer import Level
from engine.game import Game
from engine.notation import read_game
from engine.queueing import CardQueue
from engine.solo import SOLO_GAMES
from tests.events import TITLED
from tests.positions import ANN_TO_LEAD, PLAYED, at

pytestmark = pytest.mark.logs_errors

# The first row of each table is Quill's, or of Quill's server. Far's server must notice nothing.
QUILL, RIVAL = Player("Quillfeather", 700000000000000001), Player("Rival", 700000000000000002)
FAR, AWAY = Player("Faraway", 800000000000000001), Player("Awayward", 800000000000000002)
HERE, THERE = Venue("#here", 11, 500000000000000001), Venue("#there", 22, 600000000000000001)
DAY, NOW, SECRET = "1970-01-01", 1000, bytes(32)
DAMAGE = {
    "invalid UTF-8": "CAST(substr({0}, 1, 2) || x'e9' || substr({0}, 4) AS TEXT)",
    "cut short": "substr({0}, 1, length({0}) - 2) || '?'",
    "a blob": "iif(typeof({0}) = 'blob', 7, CAST(coalesce({0}, 'x') AS BLOB))",
}


def every_column():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript("".join(script.read_text("utf-8") for script in MIGRATIONS))
        return [column[:3] for column in connection.execute(COLUMNS) if column[0] != "damaged"]


def written(text):
    game = read_game(text)
    return Game(game.state, game.events, SECRET)


async def populate(path):
    won, clock = written(at(89, 105, PLAYED + " 5H")), Clock(5, 300, Stage.RUNNING, 240)
    async with open_store(path) as store:
        dailies = DailyStore(store.database)
        await StopwatchStore(store.database).save(SavedStopwatch(5, 1, NOW))
        async with store.database.transaction() as transaction:
            await note_deletion(transaction, 1)
            await transaction.run("INSERT INTO deletions_due SELECT * FROM deletions")
        for one, other, venue in ((QUILL, RIVAL, HERE), (FAR, AWAY, THERE)):
            await store.servers.first_greeting(venue.guild_id)
            setup = Setup(Terms(), (one, other), venue)
            relaxed = Setup(Terms(pace=Pace.RELAXED), (one, other), venue)
            playing = await store.games.create(relaxed, written(ANN_TO_LEAD), clock, NOW)
            queue = CardQueue(playing.game.seat_view(0).hand[0])
            await store.games.save(replace(playing, queues={0: queue}), NOW)
            await store.bookmarks.save(playing.id, "seat 0", SeatDelivery(Route.DM))
            await store.games.save(over := await store.games.create(setup, won, clock, NOW), NOW)
            await store.talk.add(playing.id, Remark(0, "Good luck", (1, 1)))
            await store.talk.note_last_words(over.id, MessageCopy(one.user_id, venue.channel_id, 7))
            await store.counting.add(over.id, OwnCount(0, 1, False, 6, 7))
            await store.coaching.save_review(over.id, Review((), 1))
            await store.coaching.note_reviewed(one.user_id, over.id, 80, {0: Grade.MISTAKE})
            await dailies.day(DAY, SECRET)
            terms = Terms(origin=DailyGame(date.fromisoformat(DAY)))
            setup = Setup(terms, with_computers((one, None), Level.EXPERT), venue)
            await store.games.save(daily := await store.games.create(setup, won, clock, NOW), NOW)
            async with store.database.transaction() as transaction:
                await dailies.note_attempt(DAY, SECRET, one.user_id, transaction, daily.id)
                await add_season_cards(transaction, venue.guild_id, 9, 1, [(one, 6)])
            await dailies.rank(daily.id, -21, 50)
            await store.offers.create(Offer(Terms(), venue, (one, None), one, expires_at=2 * NOW))
            duel = Offer(Terms(), venue, (one, None), one, other, lead=ToDuel())
            await DuelStore(store.database).begin(duel, (one, other), SECRET, NOW)
            await store.events.conclude(
                await store.events.create(ClubEvent(venue, one, (one, other, DELETED, DELETED), TITLED)), NOW
            )
            await store.players.save_preferences(one.user_id, Preferences(alerts=False))
            await store.coaching.drill(one.user_id, "count", 1)
            for entry in (PaperTally(9, 8, 2, 1), BoardGame(121, 90)):
                await store.rivalries.enter(0, one.user_id, other.user_id, entry, NOW)
            await ReminderStore(store.database).start(one.user_id, 2 * NOW)
            await store.database.run(
                "INSERT INTO kept_totals VALUES (?, 'short', 0, 2, 1, 1, 0, 0, 0)", [one.user_id]
            )
            await store.solos.open_or_create(one, venue.guild_id, SOLO_GAMES["solitaire"](PACK))


@pytest.fixture(scope="module")
def populated(tmp_path_factory):
    path = tmp_path_factory.mktemp("damage") / "populated.db"
    asyncio.run(populate(path))
    return path


async def everything_about(store, player, venue):
    user_id, guild_id, dailies = player.user_id, venue.guild_id, DailyStore(store.database)
    seen = [await store.games.open_for(user_id), await store.offers.hosted_by(user_id)]
    for game_id in (1, 2, 3) if player is QUILL else (4, 5, 6):
        with suppress(UnreadableGame):
            seen.append(await store.games.load(game_id))
        seen += [
            await store.bookmarks.load(game_id, "seat 0", SeatDelivery),
            await store.coaching.review(game_id),
            await store.talk.remarks(game_id, 2),
            await store.talk.last_words(game_id, user_id),
            await store.counting.of_seat(game_id, 0),
        ]
        seen.append(await dailies.place(game_id, in_server=True))
    seen.append([each.player for each, here in await dailies.finishers(DAY, guild_id, user_id) if here])
    tallies, solos = await store.stats.tallies(user_id), await store.solos.tallies(user_id)
    for kind in ("standard", "daily"):
        card_screen(
            Career(player, kind, tallies, solos, await store.stats.card(user_id, kind, guild_id, 1e9))
        )
    for board in (Board.RATING, Board.WINS, Board.HANDS, Board.DAILY):
        for period in (Period.TODAY, Period.MONTH) if board is Board.DAILY else (Period.MONTH,):
            page = await store.leaderboards.page(guild_id, user_id, board, period, 0, NOW)
            seen.append(leaderboard_screen(page, may_end_season=False, may_share=False))
    return [
        *seen,
        tallies,
        [night for night in await store.events.active() if night.venue == venue],
        await store.events.titles(user_id),
        await store.rivalries.history(user_id, user_id + 1, 0),
        await store.rivalries.offline(user_id, user_id + 1),
        await store.rivalries.rivals(user_id, 5),
        await ReminderStore(store.database).of(user_id),
        await store.players.preferences(user_id),
        await store.counting.record(user_id),
        await store.coaching.drill(user_id, "count", 1),
        await store.coaching.accuracies(user_id, "standard", 50),
        await store.coaching.mistakes(user_id),
        await store.coaching.unreviewed(user_id, 5),
        await store.solos.open_or_create(player, guild_id, SOLO_GAMES["solitaire"](PACK)),
        await dailies.day(DAY, SECRET),
        await DuelStore(store.database).open_for(user_id),
        await export_files(ExportStore(store.database), user_id, 1e9),
    ]


async def erase(store, player):
    room = Room(store, lambda: NOW, 0)
    async with Lobby(room).without(player.user_id):
        nights, left = await store.events.naming(player.user_id), await store.games.open_for(player.user_id)
        assert await ErasureStore(store.database).erase(player, nights, left, DAY)
    assert await store.database.empty_log()


def damage(populated, folder, table, column, value):
    """False if SQLite will not hold it, as in a row's id."""
    path = shutil.copy(populated, folder / "cribbage.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        keys = (
            ", ".join(each[1] for each in connection.execute(COLUMNS) if each[0] == table and each[4])
            or "rowid"
        )
        first = f"({keys}) = (SELECT {keys} FROM {table} ORDER BY {keys} LIMIT 1)"
        connection.execute("PRAGMA secure_delete = ON")
        try:
            changed = connection.execute(f"UPDATE {table} SET {column} = {value} WHERE {first}").rowcount
        except sqlite3.IntegrityError:
            return False
    assert changed == 1, f"populate() must store a row of {table}"
    return True


@pytest.fixture(scope="module")
def undamaged(populated):
    async def read():
        async with open_store(shutil.copy(populated, populated.with_name("copy.db"))) as store:
            return await everything_about(store, FAR, THERE)

    return asyncio.run(read())


@pytest.mark.parametrize(("table", "column", "kind"), every_column())
async def test_one_bad_value_costs_nothing_else(populated, undamaged, tmp_path, caplog, table, column, kind):
    caplog.set_level(logging.ERROR)
    path = tmp_path / "cribbage.db"
    # To a number, they are all just the wrong type.
    ways = list(DAMAGE.items())[: 2 if kind in ("integer", "real") else None]
    for number, (how, value) in enumerate(ways):
        if not damage(populated, tmp_path, table, column, value.format(column)):
            continue
        caplog.clear()
        (tmp_path / "cribbage.ledger").unlink(missing_ok=True)
        async with open_store(path) as store:
            await store.database.run("PRAGMA synchronous = OFF")
            servers = RetentionStore(store.database)
            # Deletion must also cope with damage that nothing has come across.
            if number % 2 == 0:
                assert (await StopwatchStore(store.database).load()).reading == 5, how
                assert await store.games.next_due(0) == 240, how
                assert await store.offers.next_expiry() == (2 * NOW, None), how
                assert await store.deletions.undone() == []
                await store.deletions.report()
                await everything_about(store, QUILL, HERE)
                with suppress(UnreadableGame):
                    if (record := await store.games.load(1)).setup.people.keys() == {
                        QUILL.user_id,
                        RIVAL.user_id,
                    }:
                        await store.games.save(replace(record, game=record.game.after(0, Quit())), NOW)
            await erase(store, QUILL)
            stored = b"".join(file.read_bytes() for file in tmp_path.glob("cribbage.db*"))
            for trace in (QUILL.name.encode(), str(QUILL.user_id).encode(), QUILL.user_id.to_bytes(8)):
                assert trace not in stored, how
            await servers.note_servers({THERE.guild_id}, NOW)
            await servers.erase_server(HERE.guild_id)
            assert await servers.first_departure() is None, how
            assert await everything_about(store, FAR, THERE) == undamaged, how
        # A seat takes its game with it.
        assert len(caplog.records) <= 1 + (table == "seats"), (how, caplog.text)
        assert all(
            re.search("set aside|derived again", record.getMessage()) and not record.exc_info
            for record in caplog.records
        )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["play",0,[7,"D"]]', '["play",1,[7,"D"]]'),
        ('["play",0,[7,"D"]]', '["play",0,[4,"D"]]'),
        ('["peg",1,2,', '["peg",1,9,'),
        ('[13,"S"]', '[14,"S"]'),
        ('\n["end","won",1]', ""),
    ],
)
async def test_events_that_make_no_legal_game_are_set_aside_and_kept(populated, tmp_path, caplog, old, new):
    shutil.copy(populated, tmp_path)
    async with open_store(tmp_path / populated.name) as store:
        change = "UPDATE games SET events = replace(events, ?, ?) WHERE id = 2"
        ((before,),) = await store.database.run("SELECT events FROM games WHERE id = 2")
        await store.database.run(change, [old, new])
        for _ in range(2):
            with pytest.raises(UnreadableGame):
                await store.games.load(2)
        assert caplog.messages == ["game 2 is unreadable, and has been set aside"]
        await store.database.run("UPDATE games SET events = ? WHERE id = 2", [before])
        assert (await store.games.load(2)).game.result.winner == 1


async def test_a_row_that_was_set_aside_can_be_mended_and_put_back(populated, tmp_path):
    damage(populated, tmp_path, "nights", "night", "replace(night, '\"length\":3', '\"length\":three')")
    async with open_store(tmp_path / "cribbage.db") as store:
        assert [night.venue for night in await store.events.active()] == [THERE]
        ((statement,),) = await store.database.run("SELECT statement FROM damaged")
        await store.database.run(statement.replace("three", "3"))
        assert (await store.events.load(1)).host == QUILL


async def test_the_days_secret_is_derived_from_a_game_that_it_dealt(populated, tmp_path):
    damage(populated, tmp_path, "days", "secret", "'lost'")
    async with open_store(tmp_path / "cribbage.db") as store:
        assert await DailyStore(store.database).day(DAY, b"another".ljust(32)) == (SECRET, False)
