"""The two-player expert's lines of play are those that its figures come from."""

from collections import Counter

import pytest

from engine.computer.expert.foresight import outcomes
from engine.computer.expert.player import uncorrected_options
from engine.rules import SHORT
from tests.random_games import positions


@pytest.mark.usefixtures("expert")
def test_each_cards_outcomes_add_up_to_its_win_chance_over_the_same_hands():
    views = [game.seat_view(game.state.waiting[0]) for game in positions(SHORT, 3) if not game.result]
    choices = [view for view in views if len(view.playable) > 1]
    assert len(choices) > 10
    for view in choices[-12:]:
        foreseen, by_hand = outcomes(view, view.playable), []
        for option in uncorrected_options(view):
            those = foreseen[option.cards[0]]
            assert sum(each.plain for each in those) == pytest.approx(1)
            assert sum(each.weight * each.win_chance for each in those) == pytest.approx(
                option.win_chance, abs=0.003
            )
            by_hand.append(Counter())
            for each in those:
                by_hand[-1][each.hidden] += each.weight
            assert by_hand[-1] == pytest.approx(by_hand[0])
