"""Lifetime scores, as the migration works them out and as they are kept."""

import sqlite3
from contextlib import closing
from itertools import groupby
from random import Random

import pytest

from bot.model.player import Player
from bot.model.stats import Rivalry
from bot.model.venue import Venue
from bot.store import open_store
from bot.store.club.rivalries import RivalryStore
from bot.store.schema import MIGRATIONS
from engine.rules import RULES
from tests.random_games import positions
from tests.results import OUTSIDE, store_game, won_by_dealer

PLAYERS = [Player(f"P{number}", number) for number in (1, 2, 3)]


def counted(outcomes):
    """From a list of whether each game was won, and whether it was a skunk."""
    runs = [(won, len(list(run))) for won, run in groupby(won for won, _ in outcomes)]
    return Rivalry(
        *(sum(won == side for won, _ in outcomes) for side in (True, False)),
        *(outcomes.count((side, True)) for side in (True, False)),
        runs[-1][1] * (1 if runs[-1][0] else -1),
        *(max((length for won, length in runs if won == side), default=0) for side in (True, False)),
    )


async def test_earlier_games_come_to_the_same_scores_as_new_ones(tmp_path):
    chance, path, played, due = Random(1), tmp_path / "cribbage.db", [], {}
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        for name in ("three-player", "partners"):
            seated = (*PLAYERS[:2], Player("Computer", level="club"), Player("Computer", level="club"))
            game = positions(RULES[name], 0)[-1]
            await store_game(store, game, seated[: game.rules.seats], OUTSIDE, 0)
        for when in range(60):
            (loser, winner), skunk = chance.sample(PLAYERS, 2), chance.random() < 0.3
            venue = chance.choice([OUTSIDE, Venue("#here", 1, 1)])
            record = await store_game(store, won_by_dealer(skunk=skunk), (loser, winner), venue, when // 2)
            played.append((winner, loser, skunk))
            due[record.id] = counted(
                [(a == loser, skunk) for a, b, skunk in played if {a, b} == {winner, loser}]
            )
            assert record.rivalry == due[record.id]

    (script,) = (each.read_text("utf-8") for each in MIGRATIONS if each.name.startswith("012"))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"DROP TABLE meetings; DROP TABLE kept_totals; DROP TABLE members; {script}")
    async with open_store(path) as store:
        loaded = [await store.games.load(game_id) for game_id in range(1, 63)]
        assert {each.id: each.rivalry for each in loaded if each.rivalry} == due


@pytest.mark.logs_errors
async def test_a_damaged_row_costs_the_pair_nothing(tmp_path):
    async with open_store(tmp_path / "cribbage.db") as store:
        for when in range(4):
            await store_game(store, won_by_dealer(), tuple(PLAYERS[:2]), OUTSIDE, when)
            await store.database.run("UPDATE meetings SET losses = 'three' WHERE game_id = 3")
        assert (await RivalryStore(store.database).between(2, 1)).wins == 4
