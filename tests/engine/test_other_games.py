"""The variants, muggins, matches and the solo games."""

from random import Random

import pytest

from engine.cards import PACK, parse_cards, without, write_cards
from engine.errors import BadNotation, IllegalMove
from engine.events import Pegged, Shown
from engine.game import Game
from engine.match import Match, Scale
from engine.notation import read_game
from engine.rules import PARTNERS, THREE_PLAYER
from engine.solo import Solitaire, Squares
from engine.solo.squares import SQUARES
from tests.positions import ANN_TO_LEAD, MUGGINS, THREE, at
from tests.random_games import random_action

FIVE_CARD = "rules: five-card\ndealer: B\nA: KH 9H 8H / 2D 3D\nB: QD 7C 7S / 2S 3S\nstarter: 4C\n"


@pytest.mark.parametrize(("rules", "dealers"), [(THREE_PLAYER, [2, 0, 1, 2]), (PARTNERS, [2, 3, 0, 1])])
def test_the_deal_passes_to_the_left(rules, dealers):
    game, chance = Game.start(rules, bytes(32), dealer=2), Random(0)
    while len(game.state.deals) < len(dealers):
        seat = game.state.waiting[0]
        game = game.after(seat, random_action(game.seat_view(seat), chance))
    assert [deal.dealer for deal in game.state.deals] == dealers


def test_five_card_takes_three_for_last_and_plays_one_count():
    assert read_game(FIVE_CARD).state.scores == (3, 0)
    assert read_game("score: 0 0\n" + FIVE_CARD).state.scores == (0, 0)
    game = read_game(FIVE_CARD + "play: KH QD 9H")
    awards = [(event.points, event.reason) for event in game.events if isinstance(event, Pegged)]
    assert awards == [(3, "for-last"), (1, "go"), (3, "hand"), (2, "hand"), (16, "crib")]
    with pytest.raises(BadNotation, match="after the play has ended"):
        read_game(FIVE_CARD + "play: KH QD 9H 7C")


@pytest.mark.parametrize(("loser", "skunked"), [(31, 0), (30, 1), (0, 1)])
def test_a_short_game_has_no_double_skunk(loser, skunked):
    result = read_game("rules: short\n" + at(loser, 60, ANN_TO_LEAD + "play: 7D 8C")).result
    assert (result.scores, result.skunked) == ((loser, 61), (skunked, 0))


def test_with_three_the_go_is_the_last_players_and_the_next_leads():
    game = read_game(THREE + "play: KS QD 8C AH")
    assert (game.state.scores, game.state.waiting) == ((0, 1, 0), (2,))


def test_with_three_each_loser_is_judged_alone():
    result = read_game("score: 95 120 80\n" + THREE + "play: KS QD 8C AH").result
    assert (result.winner, result.losers, result.skunked) == (1, (0, 2), (0, 0, 1))


def test_with_three_only_a_quitter_has_a_result():
    result = read_game("score: 95 100 80\n" + THREE + "ended: resigned C").result
    assert (result.winner, result.losers, result.skunked) == (None, (2,), (0, 0, 1))


def test_partners_share_a_score_and_show_in_seat_order():
    game = read_game(
        "rules: partners\ndealer: B\nA: KC KD KH KS / 2C\nB: QC QD QH QS / 4D\nC: TC TD TH TS / 6H\n"
        "D: 9C 9D 9H 9S / 8S\nstarter: 2S\nplay: TC 9C KC QC TD 9D KD QD TH 9H KH QH TS 9S KS QS"
    )
    assert [shown.seat for shown in game.state.deal.every(Shown)] == [2, 3, 0, 1, 1]
    assert game.state.scores == (24 + 3, 24 + 2 + 3)


@pytest.mark.parametrize(
    ("claim", "gains"),
    [
        ("7", (7, 0)),
        ("4", (4, 0)),
        ("4>7", (4, 3)),
        ("4>6", (4, 2)),
        ("4>8", (4, 0)),
        ("9", (7, 2)),
        ("19>7", (0, 7)),
    ],
)
def test_muggins_on_a_hand_worth_seven(claim, gains):
    state = read_game(f"{MUGGINS}claims: {claim}").state
    assert state.scores == (4 + gains[0], 8 + gains[1])
    assert len(state.deal.every(Shown)) == 2


def test_under_muggins_the_owner_pegs_first():
    assert read_game(at(113, 112, MUGGINS + "claims: 20")).result.scores == (121, 120)


@pytest.mark.parametrize(("claim", "cause"), [("4>4", "higher"), ("30", "0 to 29"), ("9>10", "too high")])
def test_bad_claims(claim, cause):
    with pytest.raises(BadNotation, match=cause):
        read_game(f"{MUGGINS}claims: {claim}")


@pytest.mark.parametrize(
    ("scale", "points"),
    [(Scale.WINS, [1, 1, 1]), (Scale.CASUAL, [1, 2, 3]), (Scale.CASUAL_4, [1, 2, 4]), (Scale.ACC, [2, 3, 3])],
)
def test_match_scales(scale, points):
    results = [read_game(at(loser, 120, ANN_TO_LEAD + "play: 7D 8C")).result for loser in (91, 90, 60)]
    after = [Match(3, scale).after(result) for result in results]
    assert [(match.points[1], match.over) for match in after] == [(each, each >= 3) for each in points]


def test_quitting_a_game_gives_up_the_match():
    match = Match(5, points=(4, 0)).after(read_game(ANN_TO_LEAD + "ended: resigned A").result)
    assert (match.over, match.winner) == (True, 1)


def stacked(top):
    return parse_cards(top) + without(PACK, parse_cards(top))


def test_the_best_known_square():
    game = Squares(stacked("KH KC KD KS QH QC QD QS JH JC JD JS TH 5C 5D 5S 5H"))
    for square in SQUARES:
        game = game.after(square)
    assert (game.points, game.score) == ([20, 20, 21, 28, 18, 21, 21, 21], 170)
    with pytest.raises(IllegalMove, match="taken"):
        game.after("a1")


def test_a_jack_starter_adds_two_to_a_square_once():
    game = Squares(stacked("AC 2C 3C 4C 5C 6C 7C 8C 9C TC QC KC AD 2D 3D 4D JS"), SQUARES)
    assert game.score == sum(game.points) + 2


def test_solitaire_uses_the_whole_pack_and_carries_each_starter():
    game = Solitaire(stacked("5C 5D 5H JS 2C 9D 7H 8H JD")).after("2C 9D")
    assert game.score == 2 + 22 + 5
    assert parse_cards("JD")[0] in game.hand
    while not game.over:
        game = game.after(write_cards(game.hand[:2]))
    assert sorted([*game.hand, *(card for deal in game.deals for card in deal.hand + deal.crib)]) == list(
        PACK
    )
    assert write_cards(game.hand) == "KC KD KH KS"
    assert game.score == sum(deal.total for deal in game.deals) + 12
