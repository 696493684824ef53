"""Every fact that the coach states about a throw is checked against the referee and the scorer."""

import re
from collections import Counter
from itertools import combinations, permutations
from random import Random
from typing import get_args

import pytest

from bot.render.coach.reasons import fault, figures, reason
from bot.render.parts import drawn_form, spoken_form
from bot.render.words import card_label
from engine.cards import PACK, Card, parse_cards, without
from engine.coach import facts
from engine.coach.advice import options, rank_throws, view_to_throw
from engine.coach.facts import CribCards
from engine.coach.marks import runner_up
from engine.coach.reasons import explain
from engine.coach.throw_facts import throw_facts
from engine.computer import club
from engine.notation import read_game
from engine.rules import RULES, SHORT
from engine.scoring import count_hand
from engine.views import Phase
from tests.listener import UNSPOKEN
from tests.positions import at
from tests.random_games import positions, with_unseen_cards_changed

PLAIN = {card: card_label(card) for card in PACK}


def choices(rules, seed):
    for game in positions(rules, seed):
        if game.state.phase in (Phase.THROW, Phase.PLAY):
            view = game.seat_view(game.state.waiting[0])
            if len({card.rank for card in view.playable}) != 1:
                yield game, view


def check_throw(fact, view, better, worse):
    kept, other = (without(view.hand, option.cards) for option in (better, worse))
    need = view.table.rules.target - view.table.scores[view.side]
    totals = [{cut: count_hand(cards, cut).total for cut in view.unseen} for cards in (kept, other)]
    ranks, other_ranks = (Counter(card.rank for card in cards) for cards in (kept, other))
    match fact:
        case facts.KeepsMore():
            assert (fact.better, fact.worse) == (count_hand(kept, None), count_hand(other, None))
            assert fact.better.total > fact.worse.total
            assert fact.flush == (len({c.suit for c in kept}) == 1 < len({c.suit for c in other}))
            assert all(ranks[rank] > max(1, other_ranks[rank]) for rank in fact.pairs)
            for cards in fact.fifteens:
                assert sum(card.value for card in cards) == 15
                assert set(cards) <= set(kept)
                assert set(cards) & set(worse.cards)
            assert 2 * len(fact.fifteens) >= fact.better.fifteens - fact.worse.fifteens
            if fact.run:
                assert fact.run == tuple(range(fact.run[0], fact.run[0] + fact.better.run_length))
                assert set(fact.run) <= set(ranks)
                assert not set(fact.run) <= set(other_ranks)
        case facts.WrongSuit():
            assert sorted(c.rank for c in fact.instead) == sorted(c.rank for c in worse.cards)
            assert count_hand(without(view.hand, fact.instead), None).flush > count_hand(other, None).flush
        case facts.CutsHelp():
            reaching = [sum(total >= fact.total for total in each.values()) for each in totals]
            assert [fact.better, fact.worse, fact.possible] == [*reaching, len(view.unseen)]
            assert fact.better > fact.worse
            assert all(total >= fact.total for cut, total in totals[0].items() if cut.rank in fact.ranks)
            assert not fact.counts_out or fact.total == need
        case facts.FeedsCrib():
            assert (fact.own, fact.points) == (view.own_crib, better.crib - worse.crib)
            given = (better if fact.own else worse).cards
            values = sorted(card.rank for card in given)
            assert {
                None: True,
                CribCards.FIVES: values == [5, 5],
                CribCards.PAIR: len(values) == 2 and values[0] == values[1],
                CribCards.FIFTEEN: sum(card.value for card in given) == 15,
                CribCards.FIVE: 5 in values,
                CribCards.TOUCHING: values[-1] == values[0] + 1,
            }[fact.gift]
        case facts.PegsBetter():
            assert fact.points == better.pegging - worse.pegging > 0
            assert fact.lower == (sum(c.value <= 4 for c in kept) > sum(c.value <= 4 for c in other))
        case facts.EitherCountsOut():
            assert min(*totals[0].values(), *totals[1].values()) >= need
            if fact.ranks:
                check_throw(fact.ranks, view, better, worse)
        case facts.MoreRanks():
            assert fact.better == len(ranks) > len(other_ranks) == fact.worse
        case _:
            pytest.fail(f"{fact} is not checked")


def check(fact, game, view, better, worse):
    state, rules = game.state, game.rules
    if isinstance(fact, facts.Race):
        rivals = [score for side, score in enumerate(state.scores) if side != view.side]
        assert (fact.mine, fact.theirs) == (
            rules.target - state.scores[view.side],
            rules.target - max(rivals),
        )
        assert fact.count_first == (state.dealer != view.seat if rules.seats == 2 else None)
        held = count_hand(state.kept[view.seat], state.deal.starter).total if view.playable else None
        assert fact.in_hand == held
    else:
        check_throw(fact, view, better, worse)


# Random games seldom have these: a flush that hangs on a suit, and a sure count out.
RARE = (
    "dealer: B\nA: 2H 4H 7C 8H QH QS\nB: AC AD 4C 4D JD TS",
    at(115, 117, "dealer: B\nA: 5H 5D 6C JH QH KS\nB: AC AD 4C 4D JD TS"),
)


def throws(rules, seed):
    return ((game, view) for game, view in choices(rules, seed) if not view.playable)


def test_every_fact_that_could_be_told_is_true_in_every_game():
    met, chance = Counter(), Random(0)
    random = (each for rules in RULES.values() for seed in range(2) for each in throws(rules, seed))
    rare = [(game, game.seat_view(0)) for game in map(read_game, RARE)]
    for game, view in (*random, *rare):
        found = club.options(view)
        for better, worse in permutations(found if (game, view) in rare else chance.sample(found, 2), 2):
            for fact in (fact for points, fact in throw_facts(view, better, worse) if points > 1e-9):
                check(fact, game, view, better, worse)
                met[type(fact)] += 1
    # The club player has no figure for how a hand pegs.
    assert set(met) == set(get_args(facts.Fact)) - {facts.Race, facts.PegsBetter}


@pytest.mark.usefixtures("expert")
def test_the_experts_reasons_are_true_and_short_and_can_be_read_aloud():
    met, chance = set(), Random(0)
    for game, view in (each for seed in range(4) for each in throws(SHORT, seed)):
        best, *others = options(view)
        for other in chance.sample(others, 3):
            why = explain(view, best, other)
            for fact in why.told:
                check(fact, game, view, best, other)
                met.add(type(fact))
            said = drawn_form(reason(why), PLAIN)
            assert 1 <= len(re.findall(r"\.( |$)", said)) <= 2, said
            assert ("close" in said) == why.close, said
            assert not UNSPOKEN.search(" ".join(spoken_form(each(why)) for each in (reason, fault, figures)))
    assert {facts.Race, facts.PegsBetter, facts.KeepsMore} <= met


def test_a_reason_is_the_same_when_unseen_cards_change():
    chance, compared = Random(0), 0
    for game, view in throws(SHORT, 1):
        if other := with_unseen_cards_changed(game, view.seat, chance):
            best, *_, worst = club.options(view)
            assert explain(other.seat_view(view.seat), best, worst) == explain(view, best, worst)
            compared += 1
    assert compared > 4


def said_against(view, chosen, found=None):
    found = found or options(view)
    other = next(option for option in found if set(option.cards) == set(parse_cards(chosen)))
    return drawn_form(reason(explain(view, found[0], other)), PLAIN)


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize(
    ("view", "chosen", "words"),
    [
        (
            view_to_throw(parse_cards("2H 4H 7C 8H QH QS"), dealing=True, scores=(10, 10)),
            "7C QH",
            "7♣ Q♥ breaks the flush",
        ),
        (
            view_to_throw(parse_cards("2H 4H 7C 8H QH QS"), dealing=False, scores=(10, 10)),
            "7C QH",
            "7♣ Q♥ breaks the flush",
        ),
        (
            view_to_throw(parse_cards("AC 2D 5H 5S 9C KD"), dealing=False, scores=(115, 117)),
            "5H 5S",
            "You need 6 and they need 4; you count first.",
        ),
    ],
)
def test_reasons_are_in_cribbages_words(view, chosen, words):
    assert words in said_against(view, chosen)


@pytest.mark.usefixtures("expert")
def test_a_throw_that_keeps_more_is_granted_that():
    view = view_to_throw(parse_cards("AD AH 2D 3D 7S 8D"), dealing=False, scores=(10, 10))
    assert "Throwing 7♠ 8♦ keeps the better hand, but gives their crib a fifteen" in said_against(
        view, "7S 8D"
    )


@pytest.mark.usefixtures("expert")
def test_the_crib_is_no_reason_where_the_other_hand_would_count_out():
    hand = parse_cards("AD 3C 4H 4S 5C 9H")
    view = view_to_throw(hand, dealing=True, scores=(116, 116))
    found = {frozenset(each.cards): each for each in options(view)}
    better, worse = (found[frozenset(parse_cards(cards))] for cards in ("4H 5C", "AD 9H"))
    assert better.crib > worse.crib + 2
    assert not any(isinstance(fact, facts.FeedsCrib) for _, fact in throw_facts(view, better, worse))


def test_a_fifteen_that_the_hand_still_has_is_not_called_broken():
    view = view_to_throw(parse_cards("2C 7D 7H 8S QD KC"), dealing=True, scores=(10, 10))
    found = {frozenset(each.cards): each for each in club.options(view)}
    better, worse = (found[frozenset(parse_cards(cards))] for cards in ("QD KC", "7H KC"))
    assert "breaks the pair of 7s and a fifteen," in drawn_form(reason(explain(view, better, worse)))


def test_no_hand_is_compared_with_itself():
    chance, suits_alone = Random(0), 0
    for _ in range(12):
        # Five of a suit and a pair, so that some throws differ only in their suits.
        *ranks, twin = chance.sample(range(1, 14), 5)
        hand = (*(Card(rank, "H") for rank in (*ranks, twin)), Card(twin, "S"))
        found, view = rank_throws(hand, dealing=True), view_to_throw(hand, dealing=True)
        assert sorted(c.rank for c in runner_up(found).cards) != sorted(c.rank for c in found[0].cards)
        for better, worse in combinations(found, 2):
            if [card.rank for card in better.cards] == [card.rank for card in worse.cards]:
                named = re.findall(
                    r"\b(?:\w+-){3}\w+", drawn_form(reason(explain(view, better, worse)), PLAIN)
                )
                assert named == []
                suits_alone += 1
    assert suits_alone
