"""The expert for three players, partners and five-card, held against the referee."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.actions import Play
from engine.cards import PACK, parse_cards
from engine.coach.review import review_game
from engine.computer import Level, choose
from engine.computer.sampler import player, race
from engine.computer.sampler.pegging import NONE
from engine.computer.sampler.shows import count_shows, numbered
from engine.computer.sampler.trials import Trials
from engine.events import Played, SaidGo
from engine.game import Game
from engine.notation import read_game
from engine.rules import FIVE_CARD, PARTNERS, THREE_PLAYER
from engine.scoring import count_hand
from engine.views import Phase
from tests.positions import SURE_WIN
from tests.random_games import positions, rules_id

each_game = pytest.mark.parametrize("rules", [FIVE_CARD, THREE_PLAYER, PARTNERS], ids=rules_id)


def in_play(rules, seed):
    games = [game for game in positions(rules, seed) if game.state.phase is Phase.PLAY]
    return [(game, game.seat_view(game.state.waiting[0])) for game in games]


@pytest.mark.parametrize(("size", "crib"), [(3, False), (4, False), (4, True)])
def test_shows_are_counted_as_the_referee_counts_them(size, crib):
    chance, two_suits = Random(0), [card for card in PACK if card.suit in "CD"]
    draws = [chance.sample(pack, size + 1) for pack in (PACK, two_suits) for _ in range(1000)]
    cards = np.array([numbered(draw) for draw in draws])
    counted = count_shows(cards[:, :-1], cards[:, -1].copy(), crib=crib)
    assert counted.tolist() == [count_hand(draw[:-1], draw[-1], crib=crib).total for draw in draws]


@each_game
def test_the_referee_agrees_with_every_turn_and_point_of_a_playout(rules):
    found = in_play(rules, 1)
    for game, view in found[::5] + found[-6:]:
        trials = Trials(view)
        plays = trials.of(view.playable[-1:]).plays
        for deal in range(8):
            hands = [tuple(PACK[card] for card in hand if card != NONE) for hand in trials.held[deal]]
            assert len(set(sum(hands, ())) & set(view.unseen)) == sum(view.table.holding) - len(view.hand)
            hands[view.seat] = view.hand
            # With muggins the referee stops before the show.
            state = replace(game.state, hands=tuple(hands), rules=replace(rules, muggins=True))
            played = replace(game, state=state, secret=None)
            for seat, card in zip(plays.seats[deal], plays.cards[deal], strict=True):
                if seat != NONE:
                    played = played.after(int(seat), Play(PACK[card]))
            assert played.state.phase in (Phase.CLAIM, Phase.OVER)
            assert played.state.scores == tuple(rules.target - plays.needs[deal].clip(min=0))
        assert set(plays.cards[:, 0]) == set(numbered(view.playable[-1:]))


@pytest.mark.parametrize("rules", [THREE_PLAYER, PARTNERS], ids=rules_id)
def test_nobody_is_dealt_a_card_that_they_said_go_with(rules):
    checked = 0
    for _, view in [each for seed in range(3) for each in in_play(rules, seed)][::2]:
        gos, count = [], 0
        for event in view.table.deal.log:
            if isinstance(event, Played):
                count = event.card.value + (0 if count + event.card.value > 31 else count)
            elif isinstance(event, SaidGo) and event.seat != view.seat and view.table.holding[event.seat]:
                gos.append((event.seat, count))
        for seat, count in gos:
            held = Trials(view).held[:, seat]
            assert min(PACK[card].value for card in np.unique(held[held != NONE])) > 31 - count
            checked += 1
    assert checked


@each_game
def test_the_sides_chances_in_the_race_add_up_and_follow_the_score(rules):
    needs = np.random.default_rng(0).integers(2, rules.target + 1, (200, rules.sides))
    for dealer in range(rules.seats):
        chances = [race.win_chances(rules, dealer, side, needs) for side in range(rules.sides)]
        assert sum(chances) == pytest.approx(1, abs=1e-4)
        nearer = needs - np.eye(rules.sides, dtype=int)[0]
        assert (race.win_chances(rules, dealer, 0, nearer) >= chances[0] - 1e-6).all()


def test_the_first_to_count_is_ahead_in_a_level_finish():
    first, second, dealer = (race.win_chances(THREE_PLAYER, 2, side, np.full((1, 3), 8)) for side in range(3))
    assert first > second > dealer


@each_game
def test_the_outcomes_add_up_to_the_options(rules):
    for _, view in in_play(rules, 2)[::13]:
        best = player.options(view)[0]
        (outcomes,) = player.outcomes(view, best.cards).values()
        assert sum(each.weight for each in outcomes) == pytest.approx(1)
        assert sum(each.plain for each in outcomes) == pytest.approx(1)
        assert sum(each.weight * each.win_chance for each in outcomes) == pytest.approx(best.win_chance)
        assert {each.line[0].card for each in outcomes} == set(best.cards)


def test_a_player_who_let_a_ten_pass_is_taken_to_have_no_five():
    deal = "rules: five-card\ndealer: B\nA: KC 3D 4H / AC 9C\nB: 8S 9S QD / AS 2S\nstarter: 6H\nplay: KC 8S"
    view = read_game(deal).seat_view(0)
    (outcomes,) = player.outcomes(view, parse_cards("3D")).values()
    with_five = [each for each in outcomes if any(card.rank == 5 for card in each.hidden[1])]
    assert sum(each.plain for each in with_five) == pytest.approx(1 - 41 * 40 / (45 * 44), abs=0.005)
    assert 0 < sum(each.weight for each in with_five) < 0.06


def test_a_sure_win_is_sure_and_an_unlikely_loss_is_not_forgotten():
    safe, risky = player.options(read_game(SURE_WIN).seat_view(0))
    assert (safe.cards, safe.win_chance) == (parse_cards("9C"), 1)
    assert 0.95 < risky.win_chance < 1


@each_game
def test_its_own_game_has_no_mistake_and_its_account_is_all_luck(rules):
    game = Game.start(rules, bytes(32))
    while not game.result:
        seat = game.state.waiting[0]
        game = game.after(seat, choose(Level.EXPERT, game.seat_view(seat), Random()))
    review = review_game(game)
    for seat in range(rules.seats):
        result = 100 * (rules.side_of(seat) == game.result.winner)
        assert review.account(seat) == (result - round(100 / rules.sides), 0, 0, result)
        assert (review.accuracy(seat, throws=True), review.accuracy(seat, throws=False)) == (100, 100)
