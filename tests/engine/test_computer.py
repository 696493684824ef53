from random import Random

import pytest
from hypothesis import given, settings

from engine.cards import parse_cards
from engine.computer import Level, choose
from engine.computer.averages import crib_average
from engine.notation import read_game
from engine.rules import STANDARD
from tests.random_games import positions, seeds, with_unseen_cards_changed


def choice(level, written, seat=0):
    return choose(level, read_game(written).seat_view(seat), Random(0))


def throw(level, hand, dealer):
    thrown = choice(level, f"dealer: {dealer}\nA: {hand}\nB: AS 4S 8S TS QS KS").cards
    return sorted(card.rank for card in thrown)


@pytest.mark.parametrize("level", Level)
@settings(max_examples=3)
@given(seed=seeds)
def test_it_moves_legally_on_what_it_can_see_and_nothing_else(level, seed):
    chance = Random(seed)
    for game in positions(STANDARD, seed)[:-1]:
        seat = game.state.waiting[0]
        action = choose(level, game.seat_view(seat), Random(seed))
        assert game.after(seat, action).state.prompts[seat] == game.state.prompts[seat] + 1
        if other := with_unseen_cards_changed(game, seat, chance):
            assert choose(level, other.seat_view(seat), Random(seed)) == action


def test_crib_averages_are_near_the_published_ones():
    # Michael Schell's, for one's own crib and the opponent's. Ours assume a random throw from the opponent.
    assert 8.79 < crib_average((5, 5)) < 9.37
    assert 2.84 < crib_average((10, 13)) < 3.88


def test_the_club_player_minds_whose_crib_it_is():
    hand = "5C 5D 2H 3H 9C KD"
    assert throw(Level.CLUB, "5C 5D 7H 8H 9C 9D", dealer="A") == [5, 5]
    assert 5 not in throw(Level.CLUB, hand, dealer="B")


def test_the_beginner_does_not():
    hand = "5C 5D 7H 8H 9C 9D"
    assert throw(Level.BEGINNER, hand, dealer="B") == [5, 5]


def test_the_club_player_leads_low_and_avoids_21():
    deal = "dealer: B\nA: 5C 4D 9H KD / AC 2C\nB: 7S 8S TS QS / AS 2S\nstarter: 6H\n"
    assert choice(Level.CLUB, deal).card == parse_cards("4D")[0]
    assert choice(Level.CLUB, deal + "play: 4D 8S").card != parse_cards("9H")[0]


@pytest.mark.parametrize("level", Level)
def test_it_takes_the_points_in_front_of_it(level):
    deal = "dealer: A\nA: 5C 4D 9H KD / AC 2C\nB: 7S 8S TS QS / AS 2S\nstarter: 6H\nplay: QS"
    assert choice(level, deal).card == parse_cards("5C")[0]
