"""The rules, as written games."""

from collections import Counter

import pytest

from engine.actions import Play, Quit, Throw
from engine.cards import PACK, parse_cards
from engine.errors import CribbageError, IllegalMove
from engine.events import Ending, Pegged, SaidGo
from engine.game import Game
from engine.notation import read_game
from engine.pegging import peg_cards
from engine.rules import PARTNERS, STANDARD
from engine.shuffle import cut_for_deal, deal_pack, shuffled
from tests.positions import ANN_TO_LEAD, THREE, UNTHROWN, at


def awards(game):
    return [(event.seat, event.points, event.reason) for event in game.events if isinstance(event, Pegged)]


def test_the_worked_play():
    game = read_game(ANN_TO_LEAD + "play: 7D 8C 6H 9D AH KS QD 5H")
    assert awards(game)[:5] == [
        (1, 2, "play"),
        (0, 3, "play"),
        (1, 4, "play"),
        (1, 2, "play"),
        (0, 1, "last-card"),
    ]
    assert awards(game)[5:] == [(0, 7, "hand"), (1, 12, "crib")]


@pytest.mark.parametrize(
    ("pile", "points"),
    [
        ("4S 6D 5H", 5),
        ("7C 7D 7S 5S 5C", 4),
        ("3C 3D 3S", 6),
        ("3C 3D 3S 3H", 12),
        ("3C 4D 3S", 0),
        ("2C 3D 3S 4H", 0),
        ("2C 4D 3S 2H", 3),
        ("7C AD 6S 2H 5C 3D 4S", 7),
        ("QC KD AS", 0),
        ("TC JD", 0),
    ],
)
def test_what_the_last_card_scores(pile, points):
    assert peg_cards(parse_cards(pile)).points == points


def test_31_with_the_last_card_earns_no_go():
    game = read_game(
        "dealer: B\nA: KC 7C 7S 5C / 2D 3D\nB: QC 9C 7D 5S / 2H 3H\nstarter: 9H\n"
        "play: KC QC 7C 7D 7S 9C 5C 5S"
    )
    assert (1, 1, "last-card") in awards(game)
    game = read_game(
        "dealer: B\nA: KC QD 7D 5S / 2D 3D\nB: JC 7C 7S 5C / 2H 3H\nstarter: 9H\n"
        "play: KC JC QD 7C 7D 7S 5S 5C"
    )
    assert [award for award in awards(game) if award[2] not in ("hand", "crib")][-1] == (1, 4, "play")


def test_after_a_go_the_other_player_leads():
    game = read_game("dealer: B\nA: KS 9H 8C 8D / 2D 3D\nB: QD 7C 7S 6C / 2H 3H\nstarter: 4H\nplay: KS QD 9H")
    assert awards(game) == [(0, 1, "go")]
    assert (game.state.waiting, game.state.deal.count) == ((1,), 0)


def test_a_go_is_said_once_a_count_and_never_by_a_player_with_no_cards():
    game = read_game(
        "dealer: B\nA: KS QH JC TD / 2D 3D\nB: 2C AC AS AD / 2H 3H\nstarter: 9H\n"
        "play: KS 2C QH AC AS AD JC TD"
    )
    assert game.state.deal.every(SaidGo) == [SaidGo(0)]


def test_the_pone_counts_first():
    game = read_game(
        "dealer: B\nscore: 114 118\nA: KS KH KD QC / 2D 3D\nB: 9C 9S 8D 7C / 2H 3H\nstarter: 4H\n"
        "play: KS 9C KH 9S KD 8D QC 7C"
    )
    assert game.result.scores == (121, 120)
    assert awards(game)[-1] == (0, 6, "hand")


@pytest.mark.parametrize(("loser", "skunked"), [(91, 0), (90, 1), (61, 1), (60, 2), (30, 2)])
def test_skunk_lines(loser, skunked):
    result = read_game(at(loser, 120, ANN_TO_LEAD + "play: 7D 8C")).result
    assert (result.scores, result.skunked, result.spread) == ((loser, 121), (skunked, 0), 121 - loser)


@pytest.mark.parametrize(
    ("scores", "skunked", "spread"),
    [((10, 90), 0, 80), ((90, 91), 1, 1), ((60, 91), 2, 31), ((91, 100), 0, 9), ((100, 20), 0, 1)],
)
def test_resigning(scores, skunked, spread):
    result = read_game(at(*scores) + "ended: resigned A").result
    assert (result.winner, result.scores, result.skunked, result.spread) == (1, scores, (skunked, 0), spread)


def test_a_forfeit_before_any_throw_is_no_game():
    result = read_game(UNTHROWN).after(0, Quit(Ending.FORFEITED)).result
    assert (result.winner, result.losers) == (None, ())


@pytest.mark.parametrize(
    ("position", "seat", "action", "cause"),
    [
        (UNTHROWN, 0, Throw(parse_cards("7D")), "throws 2"),
        (UNTHROWN, 0, Throw(parse_cards("7D 8C")), "8C is not in your hand"),
        (UNTHROWN, 0, Play(*parse_cards("7D")), "still to be thrown"),
        (ANN_TO_LEAD, 1, Play(*parse_cards("8C")), "not your turn"),
        (ANN_TO_LEAD, 0, Play(*parse_cards("4D")), "4D is not in your hand"),
        (ANN_TO_LEAD + "play: KS QD 7D", 1, Play(*parse_cards("8C")), "past 31"),
        (ANN_TO_LEAD + "ended: resigned B", 0, Quit(), "already over"),
    ],
)
def test_illegal_moves(position, seat, action, cause):
    with pytest.raises(IllegalMove, match=cause):
        read_game(position).after(seat, action)


def test_the_shuffle_never_changes():
    assert " ".join(map(str, shuffled(bytes(32), "deal 1")[:13])) == "6H 4S 2C JH 6S JS 9C JD AH 6D 3H 7D 5C"


def test_cards_are_dealt_singly_to_the_pone_first():
    pack = shuffled(bytes(32), "deal 1")
    dealt, starter = deal_pack(bytes(32), STANDARD, 1, dealer=0)
    assert (dealt.hands[1], dealt.hands[0], starter) == (pack[0:12:2], pack[1:12:2], pack[12])


def test_the_shuffle_favours_no_card():
    tops = Counter(shuffled(seed.to_bytes(32), "deal 1")[0] for seed in range(2600))
    chi_squared = sum((tops[card] - 50) ** 2 / 50 for card in PACK)
    assert chi_squared < 88  # exceeded once in a thousand, with 51 degrees of freedom


def test_the_lowest_rank_deals_and_only_those_tied_cut_again():
    ties = 0
    for seed in range(100):
        dealer, cuts = cut_for_deal(seed.to_bytes(32), PARTNERS)
        for cut, still_in in zip(
            cuts, [*([seat for seat, _ in cut] for cut in cuts[1:]), [dealer]], strict=True
        ):
            assert still_in == [seat for seat, card in cut if card.rank == min(card.rank for _, card in cut)]
        ties += len(cuts) - 1
    assert ties


def test_a_game_gives_no_cards_away_in_its_repr():
    assert repr(Game.start(STANDARD, bytes(32))) == "Game()"


@pytest.mark.parametrize(
    ("written", "ending", "why"),
    [
        (THREE, "resigned A B", "only a forfeit"),
        (THREE, "forfeited A B", "each is awaited"),
        (THREE, "forfeited A A", "named once"),
        (f"score: 1 1{UNTHROWN}", "forfeited A B", "no side is left"),
    ],
)
def test_only_opponents_of_a_claimer_who_are_awaited_together_forfeit_together(written, ending, why):
    with pytest.raises(CribbageError, match=why):
        read_game(f"{written}\nended: {ending}")
