"""What a strong player would recognise, and the search against brute force."""

import subprocess
import sys
from collections import defaultdict
from functools import partial
from itertools import product
from random import Random

import numpy as np
import pytest

from benchmarks.chances import deal_at, sums_in
from engine.actions import Play, Throw
from engine.cards import PACK, RANKS, parse_cards, value_of, without
from engine.computer.expert import mind, optimism, player
from engine.computer.expert.hands import (
    DEALER,
    FIRST_KEEP,
    FIRST_THROW,
    HAND_NUMBER,
    HANDS,
    KEEP_COPIES,
    KEEPS,
    SHOW,
)
from engine.computer.expert.play import Position, mixture
from engine.computer.expert.policy import Holding
from engine.computer.expert.search import NET_POINTS, Ending, Opponent, Search
from engine.computer.expert.tables import load_tables
from engine.computer.expert.turns import Turn, first_turn, step
from engine.pegging import peg
from engine.positions import play_view, throw_view
from engine.rules import STANDARD
from engine.scoring import count_hand
from tests.random_games import positions


def throws(hand, dealer, scores):
    return player.options(throw_view(parse_cards(hand), dealer=dealer, scores=scores))


def thrown(hand, *, dealer, scores=(0, 0)):
    return " ".join(map(str, throws(hand, dealer, scores)[0].cards))


def turn(hand, history, *, dealer, scores=(0, 0), discards="KC QC", starter="9C"):
    """In `history`, a star marks my cards."""
    laid = [(int("*" not in word), *parse_cards(word.strip("*"))) for word in history.split()]
    return play_view(
        parse_cards(hand), parse_cards(discards), *parse_cards(starter), laid, dealer=dealer, scores=scores
    )


def played(*position, **options):
    return str(player.choose(turn(*position, **options)).card)


def test_it_gives_its_own_crib_fives_and_keeps_them_from_the_opponents():
    assert thrown("5C 5D 7H 8S 9C 9D", dealer=True) == "5C 5D"
    assert "5" not in thrown("5C 5D 2H 3S 9C KD", dealer=False)


def test_as_pone_needing_2_it_keeps_pegging_cards():
    hand = "AC 3D 4H JS QC KD"
    assert len(set(thrown(hand, dealer=False, scores=(119, 119)).split()) & {"JS", "QC", "KD"}) == 2


def test_as_dealer_it_knows_that_the_pone_counts_first():
    hand = "AC 2D 4H JS QC KD"
    # Its own hand would come too late, so it keeps the cards that might peg out.
    assert len(set(thrown(hand, dealer=True, scores=(117, 119)).split()) & {"JS", "QC", "KD"}) == 2
    assert thrown("5C 5D 5H JS 2C 3D", dealer=True) == "2C 3D"
    assert "5" in thrown("5C 5D 5H JS 2C 3D", dealer=True, scores=(118, 119))


def test_well_ahead_it_declines_a_pair_that_it_takes_when_it_must():
    position = ("4S 9D TH JD", "4H")
    assert played(*position, dealer=True, scores=(116, 104)) != "4S"
    assert played(*position, dealer=True, scores=(119, 104)) == "4S"


def test_it_does_not_lead_a_five():
    assert played("5H 4D 9S KD", "", dealer=False) != "5H"


def test_a_go_tells_it_that_the_opponent_has_no_low_card():
    position = Position(turn("AS 2S", "KS* QH 5S*", dealer=False))
    ranks = {rank + 1 for keep in np.flatnonzero(position.opponent.odds) for rank in HANDS[FIRST_KEEP + keep]}
    assert min(ranks) == 7


def test_it_expects_fewer_tens_from_a_dealer_who_can_only_win_by_pegging():
    def tens_held(scores):
        position = Position(turn("6S 7S 8D 9D", "", dealer=False, scores=scores))
        return np.average(KEEP_COPIES[:, 9:].sum(axis=1), weights=position.opponent.odds)

    assert tens_held((117, 117)) < 0.9 * tens_held((60, 60))


def test_it_judges_from_their_cards_whether_the_opponent_plays_to_the_score():
    def to_the_score(history, scores):
        mixed = mixture(turn("9D TH JD", history, dealer=False, scores=scores))
        assert sum(mixed.values()) == pytest.approx(1)
        return sum(share for position, share in mixed.items() if position.opponent.to_the_score)

    assert to_the_score("4S* 4H", (60, 62)) == 0
    # A pair is worth taking for points, but here a third 4 would put us out.
    assert to_the_score("4S* 4H", (115, 112)) < 0.35 < to_the_score("4S* 8H", (115, 112))


def test_three_cards_of_a_suit_suggest_a_flush():
    def flush_chance(history):
        position = Position(turn("AS 2S", history, dealer=True))
        return np.average(position.flush, weights=position.opponent.odds)

    assert flush_chance("2H 3S* 8H 4S* KH") > 0.5
    assert flush_chance("2H 3S* 8D 4S* KH") == 0


def test_every_choice_has_its_figures_and_the_best_is_the_one_made():
    for game in positions(STANDARD, 3)[-26:-1]:
        view = game.seat_view(game.state.waiting[0])
        options = player.options(view)
        assert len(options) == (len(view.playable) or 15)
        assert player.choose(view) == (Play(*options[0].cards) if view.playable else Throw(options[0].cards))
        assert all(0 <= option.win_chance <= 1 and np.isfinite(option.points) for option in options)


@pytest.mark.parametrize("scores", [(115, 115), (118, 118)], ids=str)
def test_the_two_players_chances_add_up_to_one(scores):
    sums = np.mean([sums_in(deal_at(scores, str(deal))) for deal in range(60)], axis=0)
    # At the throw and at the first card. So few deals add about 0.04 of noise to the 0.05 that is allowed.
    assert sums == pytest.approx([1, 1], abs=0.09)


@pytest.mark.parametrize("cards", optimism.WEIGHTS)
def test_correcting_a_chance_keeps_certainties_and_the_order_of_choices(cards):
    for scores in product((0, 100, 112, 116, 118, 120), repeat=2):
        corrected = [optimism.corrected(chance, cards, scores) for chance in np.linspace(0, 1, 101)]
        assert (corrected[0], corrected[-1]) == (0, 1)
        assert np.diff(corrected).min() > 0


def test_it_keeps_a_hand_that_is_sure_to_count_out():
    hand = "5D 6H 9S TS QD 8C"
    assert {"5D", "TS", "QD"} & set(thrown(hand, dealer=False).split())
    best = throws(hand, False, (117, 100))[0]
    kept = without(parse_cards(hand), best.cards)
    assert min(count_hand(kept, starter).total for starter in without(PACK, parse_cards(hand))) >= 4
    assert best.win_chance > 0.999


def test_it_pegs_out_at_once_when_it_could_as_surely_wait():
    for hand in ("5S AD 2H 3D", "5S 6D 7H 8D", "5S 4D 4H JD"):
        best = player.options(turn(hand, "TH", dealer=True, scores=(119, 60)))[0]
        assert (str(*best.cards), best.win_chance) == ("5S", 1)


def test_hand_averages_are_exact():
    by_throw = {option.cards: option for option in throws("2C 2D 3H 6S 7D 9H", True, (0, 0))}
    assert round(by_throw[parse_cards("7D 9H")].hand, 3) == 6.174
    assert round(by_throw[parse_cards("3H 9H")].hand, 2) == 8.22


def test_the_tables_agree_with_published_figures():
    tables = load_tables()
    assert 0.55 < tables.board[0, 0] < 0.565
    # Michael Schell's crib averages, in the opponent's crib and in one's own.
    for ranks, schell in {(4, 4): (9.37, 8.79), (9, 12): (3.88, 2.84)}.items():
        assert tables.cribs[:, HAND_NUMBER[ranks] - FIRST_THROW] == pytest.approx(schell, abs=0.5)


def test_the_automaton_scores_like_the_referee():
    tables, chance = load_tables(), Random(0)
    for _ in range(20_000):
        pile, ranks, top = 0, [], chance.choice([3, 5, 7, 13])
        while sum(map(value_of, ranks)) < 31:
            ranks.append(chance.choice([rank for rank in RANKS[:top] if ranks.count(rank) < 4] or [13]))
            laid, pile, points = (
                peg(ranks),
                tables.next_pile[pile, ranks[-1] - 1],
                tables.pile_points[pile, ranks[-1] - 1],
            )
            assert (
                (pile < 0)
                if laid.total > 31
                else (points, tables.pile_count[pile]) == (laid.points, laid.total % 31)
            )


class BruteForce:
    """The same question as the search answers, asked plainly: with real piles, and no short cuts.

    The pone leads. `needs` and `points` are ours and then theirs.
    """

    def __init__(self, role, needs, ending, to_the_score):
        self.role, self.needs, self.ending, self.to_the_score = role, needs, ending, to_the_score

    def their_choices(self, pile, hand, show, mine, go, points):
        number = 0
        for rank in pile:
            number = int(load_tables().next_pile[number, rank - 1])
        needs = [need - pegged for need, pegged in zip(self.needs, points, strict=True)]
        turn = Turn(number, 1 - self.role, go, needs[self.role], needs[1 - self.role])
        holding = Holding(HAND_NUMBER[tuple(rank - 1 for rank in hand)], show, len(mine))
        chances = mind.search().chances(turn, holding, to_the_score=self.to_the_score)
        return list(zip(sorted(set(hand)), chances.tolist(), strict=False)) or [(None, 1)]

    def worth(self, pile, mine, theirs, my_turn, go, points):
        """`theirs` gives the weight of each hand that they may hold, with what their keep counts."""
        if points[0] >= self.needs[0] or points[1] >= self.needs[1]:
            return sum(theirs.values()) * (points[0] >= self.needs[0])
        if not (pile or mine or any(hand for hand, _ in theirs)):
            return sum(
                weight * self.ending[points[0], points[1] + show] for (_, show), weight in theirs.items()
            )
        if my_turn:
            fitting = [rank for rank in mine if peg([*pile, rank]).total <= 31]
            return max(self.lay(pile, mine, theirs, True, go, points, rank) for rank in fitting or [None])
        by_card = defaultdict(lambda: defaultdict(float))
        for (hand, show), weight in theirs.items():
            for rank, chance in self.their_choices(pile, hand, show, mine, go, points):
                by_card[rank][less(hand, rank), show] += weight * chance
        return sum(self.lay(pile, mine, hands, False, go, points, rank) for rank, hands in by_card.items())

    def lay(self, pile, mine, theirs, my_turn, go, points, rank):
        if rank is None:
            scored, pile, next_mine, go = int(go), [] if go else pile, not my_turn, not go
        else:
            laid = peg([*pile, rank])
            go = go and laid.total < 31
            scored, pile, next_mine = laid.points, [*pile, rank] if laid.total < 31 else [], my_turn == go
        points = (points[0] + scored, points[1]) if my_turn else (points[0], points[1] + scored)
        return self.worth(pile, less(mine, rank) if my_turn else mine, theirs, next_mine, go, points)


def ranks_of(hand):
    return tuple(rank + 1 for rank in HANDS[hand])


def less(hand, rank):
    return hand if rank is None else hand[: hand.index(rank)] + hand[hand.index(rank) + 1 :]


@pytest.mark.parametrize("to_the_score", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_the_search_agrees_with_brute_force(seed, to_the_score):
    chance, search, role = np.random.default_rng(seed), Search(mind.model(), negligible=1e-30), seed % 2
    ending, needs = chance.random(NET_POINTS.shape), chance.choice([3, 6, 30], 2).tolist()
    opponent = Opponent(np.zeros(KEEPS), show=SHOW[:, seed].copy(), to_the_score=to_the_score)
    opponent.odds[chance.choice(KEEPS, 12)] = chance.random(12)
    hand, turn, pile = FIRST_KEEP + int(chance.integers(KEEPS)), first_turn(needs[role], needs[1 - role]), []
    if role == DEALER:
        lead = HANDS[FIRST_KEEP + opponent.odds.argmax()][0]
        search.observe(opponent, turn, lead, 4)
        turn, pile = step(mind.model(), turn, lead), [lead + 1]
    theirs = {
        (ranks_of(opponent.left[keep]), int(opponent.show[keep])): opponent.odds[keep] / opponent.odds.sum()
        for keep in np.flatnonzero(opponent.odds)
    }

    found = search.weigh(opponent, turn, hand, Ending(ending))

    plainly = partial(BruteForce(role, needs, ending, to_the_score).lay, pile, ranks_of(hand), theirs)
    assert found == pytest.approx(
        {rank: plainly(True, False, (0, 0), rank + 1) for rank in HANDS[hand]}, abs=1e-5
    )


def test_counting_and_the_other_levels_load_no_numba():
    script = "import sys, engine, engine.computer, bot.cli, bot.chat.client; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
