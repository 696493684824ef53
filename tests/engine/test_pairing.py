from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from engine.notation import read_game
from engine.tournament.fixtures import Finish, Outcome
from engine.tournament.pairing import BYE, pair_round
from tests.positions import ANN_TO_LEAD, at
from tests.random_games import seeds


def seated(pairings):
    return sorted(player for pairing in pairings for player in pairing if player != BYE)


@pytest.mark.parametrize("count", range(2, 65))
def test_nobody_meets_twice_or_has_a_second_bye_while_that_can_be_avoided(count):
    players, earlier = list(range(count)), []
    fresh_rounds = count - 1 + count % 2
    for played in range(1, 10):
        pairings = pair_round(players, earlier)
        assert seated(pairings) == players
        assert [other for _, other in pairings].count(BYE) == count % 2
        earlier += pairings
        assert max(Counter(map(frozenset, earlier)).values()) == -(-played // fresh_rounds)


def every_pairing(field):
    if not field:
        yield []
    for at_place in range(1, len(field)):
        for rest in every_pairing(field[1:at_place] + field[at_place + 1 :]):
            yield [(field[0], field[at_place]), *rest]


@settings(max_examples=60)
@given(seed=seeds)
def test_as_players_come_and_go_no_avoidable_repeat_is_made(seed):
    chance = Random(seed)
    size, earlier = chance.choice([4, 6, 9, 12, 20, 64]), []
    for _ in range(9):
        players = sorted(chance.sample(range(size), chance.randint(max(2, size - 3), size)))
        pairings, met = pair_round(players, earlier), set(map(frozenset, earlier))
        assert seated(pairings) == players
        if met & set(map(frozenset, pairings)):
            assert len(players) <= 12
            assert all(
                met & set(map(frozenset, other))
                for other in every_pairing(players + [BYE] * (len(players) % 2))
            )
        earlier += pairings


@pytest.mark.parametrize(
    ("loser", "winners", "losers"), [(90, "3/1 +31", "0/0 -31"), (91, "2/1 +30", "0/0 -30")]
)
def test_a_game_goes_on_both_cards(loser, winners, losers):
    result = read_game(at(loser, 120, ANN_TO_LEAD + "play: 7D 8C")).result
    outcome = Outcome.of(result, Finish.PLAYED)
    assert [str(outcome.card(side)) for side in (1, 0)] == [winners, losers]
