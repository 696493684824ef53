from itertools import pairwise
from random import Random

import pytest

from bot.render.coach.rules import LESSONS, TOPICS, find_topics, topic_screen
from engine.actions import Throw
from engine.cards import parse_cards
from engine.coach.advice import against_par, options, rank_throws
from engine.coach.review import NEAR_EQUAL, judge, review_game
from engine.computer import Level, choose
from engine.errors import CribbageError
from engine.events import Threw
from engine.game import Game
from engine.notation import read_game
from engine.rules import STANDARD
from tests.positions import ANN_TO_LEAD, MUGGINS
from tests.random_games import positions, with_unseen_cards_changed


def experts_game(blunder_in=None):
    """Both seats play like the expert, except that seat 0 makes the worst throw of one deal."""
    game = Game.start(STANDARD, bytes(32))
    while not game.result:
        view = game.seat_view(game.state.waiting[0])
        blunder = (view.seat, view.table.deal.number) == (0, blunder_in) and not view.playable
        game = game.after(
            view.seat, Throw(options(view)[-1].cards) if blunder else choose(Level.EXPERT, view, Random())
        )
    return game


def test_the_experts_own_play_has_no_mistake():
    review = review_game(experts_game())
    for seat in (0, 1):
        assert (review.costliest(seat), review.accuracy(seat)) == ([], 100)
        assert review.account(seat) == ((50, 0, 0, 100) if seat == review.winner else (-50, 0, 0, 0))


def test_a_planted_blunder_is_found_and_is_not_called_luck():
    review = review_game(experts_game(blunder_in=3))
    (blunder,) = review.costliest(0)
    assert (blunder.deal, blunder.is_throw, len(blunder.options)) == (3, True, 15)
    assert review.accuracy(0, throws=True) < review.accuracy(0, throws=False) == 100
    assert review.account(0).my_play == -review.account(1).their_play == -round(100 * blunder.cost) < 0


def test_luck_and_play_add_up_to_the_result():
    review = review_game(positions(STANDARD, 1)[-1])
    for seat in (0, 1):
        *parts, result = review.account(seat)
        assert 50 + sum(parts) == result == 100 * (seat == review.winner)
        assert len(review.costliest(seat)) == 3


def test_a_decision_is_graded_the_same_when_unseen_cards_change():
    games, chance, compared = positions(STANDARD, 2), Random(0), 0
    for game, after in pairwise(games[:30]):
        move = after.events[len(game.events)]
        if other := with_unseen_cards_changed(game, move.seat, chance):
            assert judge(other.seat_view(move.seat), move) == judge(game.seat_view(move.seat), move)
            compared += other.state.hands != game.state.hands
    assert compared > 15


def test_a_near_equal_choice_is_no_mistake():
    view = read_game("dealer: A\nA: 5C 5D TH QS KC 2D\nB: AS 4S 8S 9S 3S 6S").seat_view(0)
    second = judge(view, Threw(0, options(view)[1].cards))
    assert 0 < second.cost <= NEAR_EQUAL
    assert (second.accuracy, second.options) == (100, ())


@pytest.mark.parametrize(
    ("written", "cause"), [(MUGGINS, "standard with muggins"), (ANN_TO_LEAD, "not finished")]
)
def test_a_game_that_cannot_be_reviewed_says_why(written, cause):
    with pytest.raises(CribbageError, match=cause):
        review_game(read_game(written))


def test_throws_are_ranked_with_or_without_suits():
    for typed in ("2C 2D 3H 6S 7D 9H", "2 2 3 6 7 9"):
        ranked = rank_throws(parse_cards(typed, suits_optional=True), dealing=False)
        assert [card.rank for card in ranked[0].cards] == [3, 9]
        assert round(ranked[0].hand, 2) == 8.22


def test_par_is_26_every_two_deals():
    game = next(game for game in positions(STANDARD, 0) if len(game.state.deals) == 3)
    assert against_par(game.seat_view(0)) == tuple((score, 26) for score in game.state.scores)


@pytest.mark.parametrize("topic", [*LESSONS, *TOPICS], ids=lambda topic: topic.name)
def test_every_topic_has_a_page_that_can_be_found(topic):
    assert topic.text in topic_screen(topic, {}).box
    assert topic in LESSONS or find_topics(topic.name.upper())[0] == topic
