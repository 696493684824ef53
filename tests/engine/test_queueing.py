import pytest

from engine.cards import parse_cards
from engine.notation import read_game
from engine.queueing import Outscored, TooHigh, has_play_ahead, unasked_card, why_held
from tests.positions import ANN_TO_LEAD, UNTHROWN


def card(text):
    return parse_cards(text)[0]


def to_move(play):
    game = read_game(f"{ANN_TO_LEAD}play: {play}")
    return game.seat_view(game.state.waiting[0])


@pytest.mark.parametrize(
    ("play", "queued", "held"),
    [
        ("7D", "8C", None),
        ("7D", "QD", Outscored(card("8C"), 2)),
        # Nothing scores, so any card is as good.
        ("KS", "9D", None),
        ("7D 8C 6H", "AH", Outscored(card("9D"), 4)),
        # Thirty-one for two is less than the run.
        ("7D 8C 6H", "QD", Outscored(card("9D"), 4)),
        ("KS QD 7D", "8C", TooHigh(35)),
        ("KS QD 7D", "AH", None),
    ],
)
def test_a_queued_card_is_held_if_it_does_not_fit_or_another_scores_more(play, queued, held):
    view = to_move(play)
    assert why_held(view, card(queued)) == held
    assert unasked_card(view, card(queued)) == (None if held else card(queued))


def test_the_only_card_that_fits_is_asked_for_unless_it_is_the_last():
    assert to_move("KS QD 7D").playable == (card("AH"),)
    assert unasked_card(to_move("KS QD 7D"), None) is None
    assert unasked_card(to_move("7D 8C 6H 9D AH KS QD"), None) == card("5H")


def test_there_is_nothing_to_queue_before_the_throw_or_after_a_go_that_ends_the_play():
    assert not has_play_ahead(read_game(UNTHROWN).seat_view(0))
    five = (
        "rules: five-card\ndealer: B\nA: KS QS JS / 2D 3D\nB: KH AH 2H / 4C 5C\nstarter: 9C\nplay: KS KH QS"
    )
    assert [has_play_ahead(read_game(five).seat_view(seat)) for seat in (0, 1)] == [False, True]
