"""A value of the right type may still be one that the bot could never have stored."""

import sqlite3
from contextlib import closing

import pytest

from tests.positions import ANN_TO_LEAD
from tests.results import stored_win

pytestmark = pytest.mark.logs_errors

HIGH_BIT = 2**40


def run_sql(club, sql):
    with closing(sqlite3.connect(club.path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize("left_at", [0, -HIGH_BIT, 1000])
async def test_a_server_that_the_bot_is_in_is_never_erased(club, left_at):
    await stored_win(club, club.ann, club.ben)
    await club.set_up(ANN_TO_LEAD)
    # Only at a start does the simulator tell the bot which servers it is in.
    await club.restart()
    run_sql(club, f"UPDATE servers SET left_at = {left_at}")
    await club.as_bot(club.room.alarm.ring())
    assert await club.ann.take_turn()
    assert run_sql(club, "SELECT id, no_result FROM games") == [(1, None), (2, None)]
    assert run_sql(club, "SELECT left_at FROM servers") == [(None,)]
