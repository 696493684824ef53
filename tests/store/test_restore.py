"""A database that is put back, or begun afresh, while Discord and its players remember the lost time."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.store import open_store
from bot.store.files import check_not_mislaid
from bot.store.ledger import ledger_path
from tests.club import Club
from tests.events import deal_near_the_end, finish_games, gather, manage, season
from tests.play.account.test_deletion import delete, traces
from tests.positions import PLAYED, at, ben_wins
from tests.results import stored_win

COPIES = [Club.back_up, Club.plain_copy]


async def count(club, table):
    return (await club.store.database.run(f"SELECT count(*) FROM {table}"))[0][0]


@pytest.mark.parametrize("copy", [*COPIES, lambda club: None])
@pytest.mark.parametrize("ledger_is_lost", [False, True])
async def test_an_old_button_seats_nobody_in_another_servers_game(club, copy, ledger_is_lost):
    earlier = copy(club)
    old = await club.ann.command("challenge")
    if ledger_is_lost:
        ledger_path(club.path).unlink()
    await club.restore(earlier)
    elsewhere = club.env.create_guild("Elsewhere")
    club.cat.join(elsewhere)
    await club.cat.command("challenge", elsewhere.create_text_channel("games"))
    assert await club.store.offers.load(1)
    assert "no longer open" in await club.ben.tap("Accept", old)
    assert await count(club, "games") == 0


async def test_a_button_from_before_the_backup_still_works_after_any_number_of_starts(club):
    challenge = await club.ann.command("challenge", pace="relaxed")
    await club.restart(meanwhile=lambda: None)
    await club.restore(club.back_up())
    await club.restart(meanwhile=lambda: None)
    await club.ben.tap("Accept", challenge)
    assert len(club.ann.panel.cards) == 6
    assert "restored" not in club.ann.panel


async def test_an_old_button_removes_nobody_who_has_since_been_given_that_number(club):
    night = await club.ann.command("night")
    backup = club.back_up()
    await club.ben.tap("Join", night)
    asked = await manage(club.ann, night, "Remove a player", "Ben")
    await club.restore(backup)
    await club.cat.tap("Join", night)
    assert "no longer open" in await club.ann.tap("Remove", asked)
    assert "Cat" in night


@pytest.mark.parametrize("copy", COPIES)
async def test_a_game_that_is_reopened_counts_on_the_players_own_cards_only(club, copy):
    await club.set_up(at(89, 105, PLAYED))
    earlier = copy(club)
    await club.ann.tap("5♥")
    await club.restore(earlier)
    assert all("for no rating, leaderboard, season or title" in each.panel for each in (club.ann, club.ben))
    await club.ann.tap("5♥")
    assert "A restore reopened this game" in club.ben.panel
    assert (await count(club, "ratings"), await count(club, "boards")) == (0, 0)
    assert "Wins: **1**" in await club.ben.command("stats")
    await ben_wins(club)
    assert await count(club, "ratings") == 2


async def test_an_ordinary_restart_reopens_nothing(club):
    await club.set_up(at(89, 105, PLAYED))
    for clean in (True, False):
        await club.restart(clean=clean, meanwhile=lambda: None)
    await club.restart(meanwhile=ledger_path(club.path).unlink)
    await club.ann.tap("5♥")
    assert await count(club, "ratings") == 2


async def test_a_reopened_game_of_an_event_adds_nothing_to_the_season(club, monkeypatch):
    deal_near_the_end(monkeypatch)
    people, message = await gather(club, 4, rounds=3)
    await club.ann.tap("Start", message)
    for _ in range(2):
        await finish_games(club, people)
    await club.restore(club.back_up())
    await finish_games(club, people)
    assert "Games that a restore reopened" in club.last
    assert ("Grand slam" in club.last, await season(club.ann)) == (False, {})


@pytest.mark.usefixtures("expert")
async def test_no_cards_from_before_a_restore_win_a_place_on_a_board(club):
    ann, ben = club.ann, club.ben
    await ben.command("daily")
    await ann.command("squares")
    await ann.command("duel", friend=club.cat)
    # A duel's cards are drawn only when it is accepted, so no backup of its offer can hold them.
    assert await count(club, "duels") == 0
    await club.restore(club.back_up())

    await ann.command("daily")
    assert "restored from a backup" in ann.panel
    await ann.resign()
    await club.env.advance_time(1)
    assert "It is not ranked" in ann.panel
    squares = await ann.command("squares")
    for _ in range(16):
        await ann.tap("＋", squares)
    assert "Share" in squares.labels
    assert await count(club, "boards") == 0


@pytest.mark.parametrize("copy", COPIES)
async def test_a_player_who_has_deleted_their_data_is_deleted_again_before_anything_is_sent(club, copy):
    gone = club.person("Quillfeather")
    await ben_wins(club, gone)
    await club.challenge(gone, club.ben)
    night = await club.ann.command("night")
    await gone.tap("Join", night)
    await club.cat.command("challenge", friend=gone)
    earlier = copy(club)
    await delete(gone)
    sent = len(club.env.http_requests)
    await club.restore(earlier)
    await club.env.advance_time(10)
    assert traces(gone) == []
    assert [each for each in club.env.http_requests[sent:] if "Quill" in str(each.json)] == []
    assert [each for each in club.env.http_requests[sent:] if str(gone.user.dm_channel.id) in each.path] == []
    assert await club.store.games.open_for(club.ben.id) == []
    assert str(gone.id).encode() not in ledger_path(club.path).read_bytes()


async def test_a_player_who_came_back_before_the_backup_is_not_deleted_again(club):
    await ben_wins(club)
    await delete(club.ben)
    await ben_wins(club)
    await club.restore(club.back_up())
    assert "Wins: **1**" in await club.ben.command("stats")


@pytest.mark.logs_errors
async def test_a_damaged_ledger_is_written_again_from_the_database(club):
    await ben_wins(club)
    backup = club.back_up()
    await delete(club.ben)
    await club.restart(meanwhile=lambda: ledger_path(club.path).write_bytes(b"not a ledger" * 100))
    await club.restore(backup)
    assert await club.store.stats.tallies(club.ben.id) == []


@pytest.mark.parametrize("name", ["old.sqlite", "backups/cribbage-2026-03-01.db"])
@pytest.mark.parametrize("empty_file", [False, True])
def test_a_missing_database_is_noticed_by_what_is_left_of_it(tmp_path, empty_database, name, empty_file):
    path = tmp_path / "cribbage.db"
    (tmp_path / "backups").mkdir()
    (tmp_path / "notes.db").write_text("not ours")
    if empty_file:
        path.touch()
    check_not_mislaid(path)
    shutil.copy(empty_database, tmp_path / name)
    with pytest.raises(HostError, match=f"{name} has cribbage games: restore it .* --fresh"):
        check_not_mislaid(path)
    shutil.copy(empty_database, path)
    check_not_mislaid(path)


async def test_a_log_that_is_left_beside_a_backup_is_named(club, tmp_path):
    backup = club.back_up()
    await ben_wins(club)
    shutil.copy(f"{club.path}-wal", f"{backup}-wal")
    before = backup.read_bytes()
    with pytest.raises(HostError, match=r"backup\.db-wal is left .* move that file"):
        async with open_store(backup):
            pass
    assert backup.read_bytes() == before


async def test_a_log_that_is_left_beside_a_plain_copy_is_named(club, tmp_path):
    copy = club.plain_copy()
    with closing(sqlite3.connect(copy)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    for _ in range(20):
        await stored_win(club, club.ann, club.ben)
    await club.store.database.empty_log()
    await stored_win(club, club.ann, club.cat)
    shutil.copy2(f"{club.path}-wal", f"{copy}-wal")
    copy.touch()
    with pytest.raises(HostError, match=r"copy\.db-wal is left"):
        async with open_store(copy):
            pass


def test_a_log_whose_database_has_gone_is_not_thrown_away(tmp_path):
    (tmp_path / "cribbage.db-wal").write_bytes(b"changes")
    with pytest.raises(HostError, match="has gone, and left its latest changes"):
        check_not_mislaid(tmp_path / "cribbage.db")
