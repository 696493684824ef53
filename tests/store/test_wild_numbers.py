"""A value of the right type may still be one that the bot could never have stored."""

import pytest

from bot.store.mending import rebuild_books
from tests.positions import ANN_TO_LEAD, at
from tests.results import stored_win

pytestmark = pytest.mark.logs_errors

HIGH_BIT = 2**40


@pytest.mark.parametrize("left_at", [0, -HIGH_BIT, 1000])
async def test_a_server_that_the_bot_is_in_is_never_erased(club, left_at):
    await stored_win(club, club.ann, club.ben)
    await club.set_up(ANN_TO_LEAD)
    # Only at a start does the simulator tell the bot which servers it is in.
    await club.restart()
    club.run_sql(f"UPDATE servers SET left_at = {left_at}")
    await club.as_bot(club.room.alarm.ring())
    assert await club.ann.take_turn()
    assert club.run_sql("SELECT id, no_result FROM games") == [(1, None), (2, None)]
    assert club.run_sql("SELECT left_at FROM servers") == [(None,)]


@pytest.mark.parametrize(
    "damage",
    [
        f"pone_deals = pone_deals + {HIGH_BIT}",
        f"dealer_pegging = -{HIGH_BIT}",
        f"rating = {HIGH_BIT}",
        "ended_at = 1e163",
        "ended_at = -ended_at",
        "opens_at = 1e163",
    ],
)
async def test_a_result_with_a_wild_figure_is_derived_again(club, damage):
    await stored_win(club, club.ann, club.ben)
    whole = club.run_sql("SELECT * FROM results")
    club.run_sql(f"UPDATE results SET {damage} WHERE won")
    assert "Wins: **1**" in await club.ann.command("stats")
    assert club.run_sql("SELECT * FROM results") == whole


@pytest.mark.parametrize("column", ["started_at", "ended_at"])
async def test_a_game_with_a_wild_date_stops_no_rebuild(club, column):
    await stored_win(club, club.ann, club.ben)
    await stored_win(club, club.cat, club.ben)
    club.run_sql(f"UPDATE games SET {column} = 1e163 WHERE id = 1")
    await rebuild_books(club.store.database)
    assert "Cat · **1** in 1 game" in await club.ann.command("leaderboard", board="wins")


async def test_a_seat_with_a_wild_number_stops_no_rebuild(club):
    await stored_win(club, club.ann, club.ben)
    await stored_win(club, club.cat, club.ben)
    club.run_sql(f"UPDATE seats SET seat = seat + {HIGH_BIT} WHERE game_id = 1 AND seat = 0")
    await rebuild_books(club.store.database)
    assert club.run_sql("SELECT DISTINCT game_id FROM results") == [(2,)]


@pytest.mark.usefixtures("expert")
async def test_a_duellist_on_a_wild_side_is_set_aside_and_their_list_still_opens(club):
    await club.ben.tap("Accept", await club.ann.command("duel", friend=club.ben))
    club.run_sql(f"UPDATE duellists SET side = side + {HIGH_BIT} WHERE side = 1")
    assert "Something went wrong" not in await club.ben.command("games")
    assert club.run_sql("SELECT side FROM duellists") == [(0,)]
    assert await club.ben.take_turn()


async def test_a_finished_game_that_falls_due_with_nothing_to_follow_is_let_be(club):
    await stored_win(club, club.ann, club.ben)
    club.run_sql("UPDATE games SET due_at = 0")
    await club.as_bot(club.room.alarm.ring())
    assert club.run_sql("SELECT due_at FROM games") == [(None,)]


@pytest.mark.parametrize("announced", [HIGH_BIT, -HIGH_BIT])
async def test_an_event_with_a_wild_count_of_announcements_is_set_aside(club, announced):
    await club.ann.command("night")
    club.run_sql(f"UPDATE nights SET announced = {announced}")
    assert "Join" in (await club.ann.command("night")).labels
    assert club.run_sql("SELECT id, announced FROM nights") == [(2, 0)]


COUNT_DAMAGE = [f"seq = seq - {HIGH_BIT}", "seq = 'x'", "name = x'00'"]


@pytest.mark.parametrize("damage", COUNT_DAMAGE)
@pytest.mark.parametrize("stopped", [False, True])
async def test_a_damaged_count_gives_no_challenges_number_again(club, damage, stopped):
    old = await club.ann.command("challenge")
    accept = old.buttons[old.labels.index("Accept")]
    await club.ann.tap("Withdraw", old)
    await club.restart(meanwhile=lambda: None)
    if stopped:
        await club.restart(meanwhile=lambda: club.run_sql(f"UPDATE sqlite_sequence SET {damage}"))
    else:
        club.run_sql(f"UPDATE sqlite_sequence SET {damage}")
    await club.cat.command("challenge")
    assert "no longer open" in await club.ben.tap_stale(accept, old)


@pytest.mark.parametrize("damage", COUNT_DAMAGE)
async def test_a_damaged_count_spoils_no_games_buttons_and_no_backup(club, damage):
    await club.set_up(ANN_TO_LEAD)
    club.run_sql(f"UPDATE sqlite_sequence SET {damage}")
    backup, panel = club.back_up(), club.ann.panel
    await club.restart(meanwhile=lambda: None)
    assert "Resign" in (await club.ann.tap_rare("Resign", panel)).labels
    await club.restore(backup)
    assert await club.ann.take_turn()


@pytest.mark.parametrize("started_at", ["'x'", "1e163"])
async def test_a_start_that_is_damaged_in_mid_game_is_not_copied_into_the_books(club, started_at):
    await club.set_up(at(70, 50))
    club.run_sql(f"UPDATE games SET started_at = {started_at}")
    await club.ben.resign()
    assert "Ann · **1** in 1 game" in await club.ann.command("leaderboard", board="wins")
    assert club.run_sql("SELECT count(*) FROM members WHERE named_at < 1e11") == [(2,)]


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("damage", [f"game_id = {HIGH_BIT}", f"guild_id = {HIGH_BIT}", "margin = 0"])
async def test_a_rebuild_leaves_no_wild_number_in_a_deleted_players_attempt(club, damage):
    await club.ann.command("daily")
    await club.ann.tap(
        "Delete it all", await club.ann.tap("Delete my data", await club.ann.command("privacy"))
    )
    club.run_sql(f"UPDATE attempts SET {damage}")
    await rebuild_books(club.store.database)
    assert club.run_sql("SELECT game_id, guild_id, margin FROM attempts") == [(1, club.guild.id, None)]


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize(("damage", "restored"), [("secret = 'x'", True), (f"reopened = {HIGH_BIT}", False)])
async def test_a_damaged_day_is_reopened_only_if_a_restore_has_reopened_it(club, damage, restored):
    await club.ann.command("daily")
    await club.ann.resign()
    await club.env.advance_time(1)
    if restored:
        await club.restore(club.back_up())
    club.run_sql(f"UPDATE days SET {damage}")
    await club.ben.command("daily")
    assert club.run_sql("SELECT unrated FROM games ORDER BY id") == [
        (None,),
        ("reopened" if restored else None,),
    ]
