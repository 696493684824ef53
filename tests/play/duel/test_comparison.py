import pytest

from bot.play.duel import compare
from engine.cards import parse_cards
from engine.notation import read_game
from engine.rules import STANDARD
from tests.random_games import positions

DEAL = """dealer: B
A: 7D 6H KS 5C / 4D TD
B: 8C 9D AH QS / 2C 3C
starter: 2H
play: 7D 8C 6H 9D AH KS QS 5C
"""


def test_a_deal_is_told_by_hand_crib_and_pegging():
    (deal,) = compare([None, read_game(DEAL)])
    missing, points = deal.points
    assert (missing, deal.own_crib, set(points.thrown)) == (None, False, set(parse_cards("4D TD")))
    # Two fifteens and a run of three in the hand; a run of three and the last card in the play.
    assert (points.hand, points.crib, points.pegging) == (7, 0, 4)


@pytest.mark.parametrize("seed", range(10))
def test_the_deals_add_up_to_the_final_scores(seed):
    game = positions(STANDARD, seed)[-1]
    points = [deal.points[0] for deal in compare([game, None])]
    assert (sum(each.total for each in points), sum(each.experts for each in points)) == game.result.scores
    assert all(min(each.hand, each.crib, each.pegging) >= 0 for each in points)
