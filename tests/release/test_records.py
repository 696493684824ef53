"""What release 1.0 stored counts in the books that came after it."""

import sqlite3
from contextlib import closing

from bot.store import open_store
from bot.store.daily import DailyStore
from tests.release.world import copy_database


async def test_its_games_count_in_the_lifetime_score(club):
    club.go_to("records")
    card = await club.ann.command("stats", versus=club.ben)
    assert card.text.startswith("## Ann leads 3–2\n")
    assert (await club.ben.tap("History", card)).text.count(": lost**") == 3
    await club.challenge()
    await club.ann.resign()
    assert "Lifetime: Level at 3–3." in club.last


async def test_a_player_whom_it_deleted_leaves_the_dailys_field(tmp_path):
    path = copy_database(tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        gone, kept = (row[0] for row in connection.execute("SELECT game_id FROM attempts WHERE margin"))
        connection.execute("UPDATE attempts SET day = '2026-01-01', mark = NULL")
        connection.execute("UPDATE seats SET user_id = NULL WHERE game_id = ?", [gone])
    async with open_store(path) as store:
        assert await DailyStore(store.database).place(kept, in_server=False) == (1, 1)
