"""A deletion is final, whatever was under way."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.delivery.seat import Route, SeatDelivery
from bot.model.origin import MatchGame
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from engine.match import Match
from tests.events import failing, gather
from tests.positions import ANN_TO_LEAD, PLAYED, THREE, at, ben_wins


@pytest.fixture
def gone(club):
    return club.person("Quillfeather")


async def delete(person):
    page = await person.command("privacy")
    await person.tap("Delete my data", page)
    assert "has been deleted" in await person.tap("Delete it all", page)


def traces(person):
    stored = b"".join(file.read_bytes() for file in person.club.path.parent.glob("cribbage.db*"))
    ids = (person.id, person.user.dm_channel.id)
    forms = (
        person.user.name.encode(),
        *(str(each).encode() for each in ids),
        *(each.to_bytes(8) for each in ids),
    )
    return [form for form in forms if form in stored]


@pytest.mark.usefixtures("slow_retries")
async def test_a_dm_that_is_still_being_retried_stores_nothing(club, gone):
    club.env.inject_error("POST", "/users/@me/channels", status=503, times=None)
    await club.challenge(gone, club.ben)
    assert not gone.dms
    await delete(gone)
    club.env.backend.faults.clear()
    await club.env.advance_time(15 * 60)
    assert gone.dms
    await club.store.players.save_dm_channel(gone.id, gone.user.dm_channel.id)
    await club.store.bookmarks.save(1, "seat 0", SeatDelivery(Route.DM))
    assert await club.store.bookmarks.load(1, "seat 0", SeatDelivery) is None
    assert traces(gone) == []

    await club.challenge(gone, club.cat)
    assert "Quillfeather" in club.cat.panel
    assert await gone.take_turn()
    assert "has no wins or losses" in await gone.command("stats")


async def test_the_log_is_emptied_once_a_backup_has_finished_reading(club, gone, monkeypatch):
    # Longer than the simulator will wait for in real time.
    monkeypatch.setattr("bot.play.account.LOG_RETRY_SECONDS", 60)
    await ben_wins(club, gone)
    with closing(sqlite3.connect(club.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM seats").fetchall()
        await delete(gone)
        assert traces(gone)
    await club.env.advance_time(61)
    assert traces(gone) == []


async def test_a_matchs_next_game_is_not_dealt(club, gone):
    await club.set_up(at(89, 105, PLAYED), gone, club.ben, origin=MatchGame(Match(3)))
    table = await club.room.table(1)
    club.room.stop_clocks()
    await gone.tap("5♥")
    await delete(gone)
    await club.as_bot(club.room.start_clocks())
    await club.env.advance_time(60)
    assert not any("next game" in seen for seen in club.messages())
    assert "The match stops here" in club.last
    assert "The match stops here" in club.ben.dms[-1]
    with pytest.raises(Refused):
        await club.room.start(table.next_setup(MatchGame(Match(3))))
    assert await club.store.games.open_for(club.ben.id) == []
    assert await club.store.games.due(1e9) == []
    assert traces(gone) == []


async def test_a_game_dealt_during_the_deletion_is_resigned_too(club, gone):
    players = (Player(gone.user.name, gone.id), Player("Ben", club.ben.id))

    async def deal_meanwhile(_):
        await club.room.start(Setup(Terms(), players, Venue("#cribbage", club.channel.id, club.guild.id)))

    await club.as_bot(club.env.bot.services.privacy.erase(players[0], deal_meanwhile))
    assert (await club.room.table(1)).result.winner == 1
    assert traces(gone) == []


async def test_a_daily_that_is_being_reviewed_is_neither_ranked_nor_posted(club, gone, expert, monkeypatch):
    services = club.env.bot.services
    review = services.coach.review

    async def review_during_a_deletion(table):
        await services.privacy.erase(table.setup.players[0], lambda _: asyncio.sleep(0))
        return await review(table)

    monkeypatch.setattr(services.coach, "review", review_during_a_deletion)
    await gone.command("daily")
    await gone.resign()
    await club.env.advance_time(60)
    assert club.messages() == []
    assert [tuple(row) for row in await club.store.database.run("SELECT margin FROM attempts")] == [(None,)]
    assert traces(gone) == []


async def test_a_guests_seat_is_freed_and_challenges_are_closed(club, gone):
    table = await club.ann.command("table", players=3)
    await gone.tap("Join", table)
    closed = [
        await club.ben.command("challenge", friend=gone),
        await gone.command("challenge"),
        await gone.command("table"),
    ]
    await delete(gone)
    for seen in closed:
        assert "is closed" in seen
        assert "Quillfeather" not in seen
        assert not seen.buttons
    assert table.text.count("empty seat") == 2
    assert traces(gone) == []
    await club.ben.tap("Join", table)
    await club.cat.tap("Join", table)
    assert await club.ann.take_turn()


@pytest.mark.logs_errors
async def test_a_night_waits_for_no_thread_and_deals_nobody_who_has_gone(club, gone, monkeypatch):
    _, standings = await gather(club, 3, rounds=3)
    await gone.tap("Join", standings)
    async with failing(club, "INSERT ON games"):
        await club.ann.tap("Start", standings)
    monkeypatch.setattr("bot.chat.publish.channel.THREAD_SECONDS", 0)
    monkeypatch.setattr(club.env.bot.services.sender, "start_thread", lambda *_: asyncio.sleep(250))
    await delete(gone)
    assert [player.user_id is not None for player in (await club.room.table(1)).setup.players] == [True, True]
    assert await club.store.games.load(2) is None
    assert sum(len(person.panel.cards) for person in (club.ann, club.ben, club.cat) if person.dms) == 12
    assert "`2/1 +0`" in standings, "their opponent has a bye"
    assert traces(gone) == []


@pytest.mark.logs_errors
async def test_damage_to_a_game_a_night_and_a_challenge_stops_no_clock_and_no_deletion(club, gone, caplog):
    await club.set_up(ANN_TO_LEAD, gone, club.cat)
    await club.set_up(ANN_TO_LEAD)
    await gone.command("night")
    await gone.command("challenge")
    challenge = await club.cat.command("challenge", pace="live")
    for table, column in (("games", "events"), ("nights", "night"), ("invitations", "invitation")):
        await club.store.database.run(
            f"UPDATE {table} SET {column} = CAST(x'db' || substr({column}, 2) AS TEXT) WHERE id = 1"
        )
    await club.restart(clean=False)
    await club.env.advance_time(11 * 60)
    assert "Claim the game" in club.ben.panel.labels
    assert "expired" in challenge
    await delete(gone)
    assert traces(gone) == []
    assert len([record for record in caplog.records if record.levelname == "ERROR"]) == 3
    assert '"D"' not in caplog.text


async def test_a_rematch_that_asks_them_is_closed_wherever_it_was_sent(club, gone):
    await club.set_up(THREE, club.ann, club.ben, gone)
    await club.ben.resign()
    offers = [await club.ann.tap("Rematch"), club.last, club.ben.dms[-1], gone.dms[-1]]
    assert all("Quillfeather" in seen for seen in offers)
    await delete(gone)
    for seen in offers:
        assert seen.text == "This offer of a rematch is closed, because a player has deleted their data."
        assert not seen.buttons
    assert traces(gone) == []


async def test_a_game_begun_in_a_tables_thread_keeps_no_name_from_it(club, gone):
    await club.configure(style="thread")
    await club.challenge(gone, club.ben)
    await club.cat.command("vs-bot", club.threads[0], level="club")
    await delete(gone)
    assert traces(gone) == []
