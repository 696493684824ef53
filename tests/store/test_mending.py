"""Whatever is derived from games can be derived again, and no one row can move what all games share."""

import pytest

from bot.model.pace import DAY, HOUR, MINUTE, Pace
from bot.store.mending import rebuild_books
from tests.events import deal_near_the_end, finish_games, gather
from tests.play.account.test_deletion import delete
from tests.positions import at, ben_wins
from tests.results import stored_win

pytestmark = pytest.mark.logs_errors

BOOKS = ("results", "ratings", "boards", "all_hands", "attempts", "titles", "meetings")


def books(club):
    return {table: sorted(club.run_sql(f"SELECT * FROM {table}"), key=repr) for table in BOOKS}


def spoil(club, table, column, value):
    """In one row."""
    keys = [row[1] for row in club.run_sql(f"PRAGMA table_info({table})") if row[5]]
    key = ", ".join(keys)
    club.run_sql(f"UPDATE {table} SET {column} = {value} WHERE ({key}) = (SELECT {key} FROM {table} LIMIT 1)")


async def fill_the_books(club, monkeypatch):
    await club.ann.command("daily")
    await club.ann.resign()
    await club.env.advance_time(1)
    for winner, loser, skunk in ((club.ann, club.ben, True), (club.ben, club.cat, False)) * 2:
        await stored_win(club, winner, loser, skunk=skunk)
        await club.env.advance_time(HOUR)
    await club.set_up(at(20, 30))
    await club.ben.resign()
    deal_near_the_end(monkeypatch)
    for options, rounds in (({"command": "tournament", "format": "knockout"}, 2), ({"rounds": 3}, 3)):
        people, message = await gather(club, 4, **options)
        await club.ann.tap("Start", message)
        for _ in range(rounds):
            await finish_games(club, people)


@pytest.mark.usefixtures("expert")
async def test_every_column_of_every_record_book_is_derived_again(club, monkeypatch):
    await fill_the_books(club, monkeypatch)
    whole = books(club)
    assert all(whole.values())
    assert {row[1] for row in whole["boards"]} == {"wins", "skunks", "hands", "daily", "season"}
    for table in BOOKS:
        for _, column, kind, *_ in club.run_sql(f"PRAGMA table_info({table})"):
            # SQLite holds nothing but a number as a row's id.
            if (table, column) not in (("meetings", "id"), ("attempts", "game_id")):
                spoil(club, table, column, "'?'" if kind != "TEXT" else "x'00'")
                await club.store.database.sift(table, "TRUE")
                assert books(club) == whole, (table, column)

    # Damage that looks sound takes a rebuild.
    spoil(club, "results", "won", "1 - won")
    spoil(club, "ratings", "mu", "mu + 8")
    spoil(club, "boards", "value", "value + 4")
    await rebuild_books(club.store.database)
    assert books(club) == whole

    # As an earlier release left them, and with a key that no query would ask for.
    spoil(club, "ratings", "user_id", "'?'")
    club.run_sql("DELETE FROM boards WHERE board = 'wins'")
    club.run_sql("INSERT INTO damaged (source, statement) VALUES ('boards', '')")
    await club.restart(meanwhile=lambda: None)
    assert books(club) == whole


@pytest.mark.parametrize(
    "damage",
    ["ratings SET mu = 1e300", "boards SET value = 'x'", "results SET won = 65", "meetings SET wins = -9"],
)
async def test_a_game_that_ends_on_top_of_damage_leaves_the_totals_right(club, damage):
    for _ in range(2):
        await stored_win(club, club.ben, club.ann)
    club.run_sql(f"UPDATE {damage}")
    await ben_wins(club)
    assert "Lifetime: Ben leads 3–0" in club.last
    assert "Wins: **3**" in await club.ben.command("stats")
    assert "Ben · **3** in 3 games" in await club.ann.command("leaderboard", board="wins")
    assert club.run_sql("SELECT games, round(mu) FROM ratings ORDER BY mu") == [(3, 19), (3, 31)]


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize("damage", ["day = 'x'", "mark = x'00'"])
async def test_a_damaged_attempt_allows_no_second_daily(club, damage):
    await club.ann.command("daily")
    await club.ann.resign()
    await club.env.advance_time(1)
    club.run_sql(f"UPDATE attempts SET {damage}")
    assert "You have played today's daily" in await club.ann.command("daily")


@pytest.mark.usefixtures("expert")
async def test_a_rebuild_allows_no_second_daily_to_someone_who_has_deleted_their_data(club):
    await club.ann.command("daily")
    await delete(club.ann)
    await rebuild_books(club.store.database)
    assert "You have had today's try" in await club.ann.command("daily")


@pytest.mark.parametrize(
    "damage",
    [
        "games SET moved_at = 1e150 WHERE id = 1",
        "games SET deadline = 1e150, due_at = 1e150 WHERE id = 1",
        "stopwatch SET reading = 1e150",
        "stopwatch SET reading = -1e9",
        "stopwatch SET second_copy = 'x'",
        "stopwatch SET interrupted_at = 1e150",
        "progress SET reports = 0 WHERE copy = 1",
    ],
)
async def test_one_wild_number_moves_no_other_games_clock(club, damage):
    await club.env.advance_time(DAY)
    await club.set_up(at(70, 50), club.cat, club.person("Dan"))
    await club.set_up(at(70, 50), pace=Pace.RELAXED)
    await club.restart(meanwhile=lambda: club.run_sql(f"UPDATE {damage}"))
    await club.env.advance_time(6 * MINUTE)
    assert "out of time" in club.cat.panel
    await club.env.advance_time(35 * HOUR)
    assert "⏰" not in club.ann.panel
    await club.env.advance_time(13 * HOUR)
    await club.ben.tap("Claim the game")
    assert ("You win" in club.ben.panel, "restore" in club.ben.panel) == (True, False)
