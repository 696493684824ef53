from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import Call, Play
from engine.cards import parse_cards, without
from engine.computer import Level, choose, club
from engine.computer.averages import crib_average
from engine.notation import read_game
from engine.pegging import peg_cards
from engine.rules import RULES
from engine.scoring import count_hand
from engine.views import Phase
from tests.positions import MUGGINS, RUN_TO_GO_OUT, SURE_WIN
from tests.random_games import EVERY_RULES, positions, rules_id, seeds, with_unseen_cards_changed


def choice(level, written, seat=0):
    return choose(level, read_game(written).seat_view(seat), Random(0))


def throw(level, hand, dealer):
    thrown = choice(level, f"dealer: {dealer}\nA: {hand}\nB: AS 4S 8S TS QS KS").cards
    return sorted(card.rank for card in thrown)


@pytest.mark.parametrize(
    ("level", "rules"),
    [pytest.param(level, rules, id=f"{level}-{rules.kind}") for level in Level for rules in EVERY_RULES],
)
@settings(max_examples=2)
@given(seed=seeds)
def test_it_moves_legally_on_what_it_can_see_and_nothing_else(level, rules, seed):
    chance = Random(seed)
    for game in positions(rules, seed)[-2::-2]:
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


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.CLUB])
def test_it_feeds_its_partners_crib_and_not_an_opponents(level):
    # Either the five or the two can go, and leave the same six points.
    hands = "A: 9C 9D 9H 5C 2D\nB: AS 4S 8S TS QS\nC: AH 2H 3H 6H 7H\nD: AD 3D 4D 6D 7D"
    thrown = [choice(level, f"rules: partners\ndealer: {seat}\n{hands}").cards for seat in "CB"]
    assert thrown == [parse_cards("5C"), parse_cards("2D")]


def test_the_club_player_keeps_three_cards_that_count_out_on_any_starter():
    deal = "rules: five-card\nscore: 57 57\ndealer: B\nA: 5D 6H 9S TS QD\nB: AS 4S 8S 2C KS"
    assert set(choice(Level.CLUB, deal).cards) == set(parse_cards("6H 9S"))


def needing(view, points):
    scores = list(view.table.scores)
    scores[view.side] = view.table.rules.target - points
    return replace(view, table=replace(view.table, scores=tuple(scores)))


def least_count(view, thrown):
    return min(count_hand(without(view.hand, thrown), starter).total for starter in view.unseen)


@pytest.mark.parametrize("rules", RULES.values(), ids=rules_id)
def test_the_club_player_counts_out_and_pegs_out_whenever_it_is_sure_to(rules):
    tried = Counter()
    for game in (game for seed in range(2) for game in positions(rules, seed)[:-1]):
        view = game.seat_view(game.state.waiting[0])
        if view.playable:
            sure = {(card,): peg_cards((*view.table.deal.pile, card)).points for card in view.playable}
        else:
            sure = {thrown: least_count(view, thrown) for thrown in combinations(view.hand, rules.thrown)}
        if (need := max(sure.values())) > 1:
            tried[view.table.phase] += 1
            best = club.options(needing(view, need))[0].cards
            assert sure[best] == need or (view.playable and pegs(game, view, *best) >= need)
    assert min(tried[Phase.THROW], tried[Phase.PLAY]) >= 3


def pegs(game, view, card):
    """With any go, as the referee scores it."""
    return game.after(view.seat, Play(card)).state.scores[view.side] - view.table.scores[view.side]


def test_the_club_player_pegs_out_with_a_go_that_nobody_can_take_from_it():
    # It has seen every ace, so nothing can follow a count of 30.
    deal = (
        "score: 120 90\ndealer: B\nA: KH TD AH AD / AC AS\nB: QS 7S 8S 2S / 3S 4S\nstarter: 6H\nplay: KH QS"
    )
    view = read_game(deal).seat_view(0)
    assert club.options(view)[0].pegging == 1
    assert club.choose(view) == Play(*parse_cards("TD"))


def test_it_calls_muggins_and_only_the_beginner_miscounts():
    assert choice(Level.CLUB, MUGGINS + "claims: 4>?", seat=1) == Call(7)
    assert choice(Level.EXPERT, MUGGINS + "claims: 7>?", seat=1) == Call(None)
    view = read_game(MUGGINS).seat_view(0)
    assert {choose(Level.CLUB, view, Random(seed)).points for seed in range(100)} == {7}
    assert {choose(Level.BEGINNER, view, Random(seed)).points for seed in range(100)} == {5, 6, 7, 9}


def choices_of(level, written, seat):
    view = read_game(written).seat_view(seat)
    return {choose(level, view, Random(seed)) for seed in range(1 if level is Level.EXPERT else 60)}


@pytest.mark.parametrize("level", Level)
def test_no_level_lets_an_opponent_out_when_a_safe_card_wins(level):
    assert choices_of(level, SURE_WIN, 0) == {Play(*parse_cards("9C"))}
    assert choices_of(level, SURE_WIN.replace("110 113", "10 13"), 0) == {Play(*parse_cards("8C"))}


@pytest.mark.parametrize("level", Level)
def test_no_partner_overlooks_a_run_that_pegs_out(level):
    assert choices_of(level, RUN_TO_GO_OUT, 2) == {Play(*parse_cards("3H"))}
    if level is Level.BEGINNER:
        assert len(choices_of(level, RUN_TO_GO_OUT.replace("118 110", "18 10"), 2)) == 2


def test_the_club_player_gives_up_a_fifteen_that_would_often_lose_the_game():
    # Its own hand is not enough, and a 6 or a 9 would make a run.
    deal = "dealer: A\nA: KC 8D 2H QS / AC 3C\nB: 7S 9S TS QD / AS 2S\nstarter: 4H\nplay: 7S"
    assert choice(Level.CLUB, deal).card.rank == 8
    assert choice(Level.CLUB, "score: 100 118\n" + deal).card.rank != 8


def test_the_beginner_never_miscounts_a_hand_that_wins():
    view = needing(read_game(MUGGINS).seat_view(0), 7)
    assert {choose(Level.BEGINNER, view, Random(seed)).points for seed in range(100)} == {7}
