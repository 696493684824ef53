"""Lifetime scores, as the migration works them out and as they are kept."""

import sqlite3
from contextlib import closing
from itertools import groupby
from random import Random

import pytest

from bot.model.history import BoardGame
from bot.model.player import Player
from bot.model.stats import Rivalry
from bot.model.venue import Venue
from bot.store import open_store
from bot.store.club.rivalries import RivalryStore, forget_meetings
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


@pytest.mark.parametrize("user_id", [1, 2])
async def test_a_game_that_is_taken_back_leaves_every_score_as_if_it_had_not_been_played(tmp_path, user_id):
    chance, pair = Random(user_id), (user_id, 3 - user_id)
    games = [BoardGame(*chance.sample([121, chance.choice([80, 100])], 2)) for _ in range(8)]
    async with open_store(tmp_path / "cribbage.db") as store:
        for game in games:
            await store.rivalries.enter(0, *pair, game, 1)
        left = dict(enumerate(games, 1))
        for meeting_id in chance.sample(sorted(left), 8):
            await store.rivalries.take_back(0, *pair, meeting_id, left.pop(meeting_id))
            outcomes = [(game.mine == 121, 80 in (game.mine, game.theirs)) for game in left.values()]
            stored = [each.rivalry for each in (await store.rivalries.history(*pair, 0)).meetings]
            assert stored[::-1] == [counted(outcomes[:number]) for number in range(1, len(left) + 1)]


@pytest.mark.parametrize("erased_first", [True, False])
async def test_taking_a_game_back_keeps_the_totals_of_erased_games(tmp_path, erased_first):
    async with open_store(tmp_path / "cribbage.db") as store:
        for on_a_board in (False, False, True) if erased_first else (True, False, False):
            if on_a_board:
                await store.rivalries.enter(0, 2, 1, BoardGame(121, 80), 1)
            else:
                await store_game(store, won_by_dealer(), tuple(PLAYERS[:2]), OUTSIDE, 1)
        async with store.database.transaction() as transaction:
            await forget_meetings(transaction, "SELECT id FROM games")
        rivalry = await store.rivalries.take_back(0, 2, 1, 3 if erased_first else 1, BoardGame(121, 80))
        assert rivalry == Rivalry(wins=2, streak=2, most_won=2)
