"""Every fact that the coach states is checked against the referee and the scorer."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from random import Random
from typing import get_args

import pytest

from bot.render.coach.reasons import fault, figures, reason
from bot.render.parts import drawn_form, spoken_form
from bot.render.words import card_label
from engine import events as ev
from engine.actions import Play
from engine.cards import PACK, Card, parse_cards, without
from engine.coach import facts
from engine.coach.advice import options, rank_throws, view_to_throw
from engine.coach.facts import CribCards
from engine.coach.marks import runner_up
from engine.coach.play_facts import could_hold, play_facts
from engine.coach.reasons import explain
from engine.coach.throw_facts import throw_facts
from engine.computer import club
from engine.errors import IllegalMove
from engine.notation import read_game
from engine.pegging import LIMIT, peg_cards
from engine.positions import ME, THEM, play_view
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


def next_to_play(view):
    table = view.table
    others = table.rules.around_from(view.seat)[:-1]
    return next((seat for seat in others if table.holding[seat] and seat not in table.deal.said_go), None)


def replies(view, card):
    """Each card that the next player could lay on this one, with what it would make."""
    pile, seat = (*view.table.deal.pile, card), next_to_play(view)
    if seat is None or peg_cards(pile).total == LIMIT:
        return {}
    laid = {reply: peg_cards((*pile, reply)) for reply in could_hold(view, seat)}
    return {reply: makes for reply, makes in laid.items() if makes.total <= LIMIT}


def pegged_alone(game, seat, order):
    """What the referee awards until someone else is to play, or None if the order cannot be laid."""
    # Far from the game hole, so that no point is cut off.
    game = replace(game, state=replace(game.state, scores=(0,) * game.rules.sides), secret=None)
    start, laid = len(game.events), []
    for card in order:
        if game.state.phase is not Phase.PLAY or game.state.waiting != (seat,):
            break
        try:
            game = game.after(seat, Play(card))
        except IllegalMove:
            return None
        laid.append(card)
    in_play = (ev.Reason.PLAY, ev.Reason.GO, ev.Reason.LAST_CARD)
    pegs = (each for each in game.events[start:] if isinstance(each, ev.Pegged) and each.reason in in_play)
    return sum(peg.points for peg in pegs), tuple(laid)


def check_play(fact, game, view, better, worse):
    pile, rules = view.table.deal.pile, game.rules
    their_need = rules.target - max(s for side, s in enumerate(game.state.scores) if side != view.side)
    match fact:
        case facts.ScoresNow():
            assert (fact.better, fact.worse) == (peg_cards((*pile, better)), peg_cards((*pile, worse)))
            assert fact.better.points > fact.worse.points
            assert fact.pegs_out == (game.state.scores[view.side] + fact.better.points >= rules.target)
        case facts.LetsThemScore():
            assert rules.side_of(next_to_play(view)) != view.side
            least, found = their_need if fact.to_win else 1, []
            for card, stated in ((better, fact.better), (worse, fact.worse)):
                scoring = [
                    (c.rank, makes) for c, makes in replies(view, card).items() if makes.points >= least
                ]
                assert Counter(scoring) == {(each.rank, each.makes): each.cards for each in stated}
                found.append([makes.points for _, makes in scoring])
            assert len(found[1]) > len(found[0]) or max(found[1]) > max(found[0])
            assert fact.bait in (None, peg_cards((*pile, worse)))
        case facts.SetsUp():
            assert fact.answer in without(view.hand, (better,))
            assert set(fact.replies) <= {reply.rank for reply in replies(view, better)}
            for rank in fact.replies:
                assert peg_cards((*pile, better, Card(rank, ""), fact.answer)) == fact.makes
                assert peg_cards((*pile, better, Card(rank, ""))).points < their_need
            assert fact.makes.points
            assert fact.makes.total <= LIMIT
        case facts.RunsOn():
            order = tuple(card for card, _ in fact.laid)
            assert len(without(view.hand, (better, *order))) == len(view.hand) - 1 - len(order)
            for laid, (_, makes) in enumerate(fact.laid, 1):
                assert makes == peg_cards((*pile, better, *order[:laid]))
            assert makes.points
            assert makes.total <= LIMIT
            assert len(replies(view, better)) < len(could_hold(view, next_to_play(view))), "a go can come"
        case facts.PressesForGo():
            assert fact.count == view.table.deal.count + better.value
            assert fact.better == len(replies(view, better)) < len(replies(view, worse)) == fact.worse
        case facts.StaysIn():
            for card, stated in ((better, fact.better), (worse, fact.worse)):
                lowest = min(each.value for each in without(view.hand, (card,)))
                assert stated == sum(LIMIT - lowest < m.total < LIMIT for m in replies(view, card).values())
            assert fact.better < fact.worse
        case facts.PlaysAlone():
            assert fact.order[0] == better
            assert pegged_alone(game, view.seat, fact.order) == (fact.better, fact.order)
            orders = (order for order in permutations(view.hand) if order[0] == worse)
            most, _ = max(filter(None, (pegged_alone(game, view.seat, order) for order in orders)))
            assert most == fact.worse < fact.better
        case _:
            pytest.fail(f"{fact} is not checked")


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
    elif view.playable:
        check_play(fact, game, view, *better.cards, *worse.cards)
    else:
        check_throw(fact, view, better, worse)


# Random games seldom have these: cards to order alone, a flush that hangs on a suit, and a sure count out.
RARE = (
    "dealer: A\nA: QH 5D 5S JS / 4C 4D\nB: KC 7D AH AS / 2C 2D\nstarter: 9H\nplay: KC QH 7D AH AS",
    "dealer: B\nA: 2H 4H 7C 8H QH QS\nB: AC AD 4C 4D JD TS",
    at(115, 117, "dealer: B\nA: 5H 5D 6C JH QH KS\nB: AC AD 4C 4D JD TS"),
)


def test_every_fact_that_could_be_told_is_true_in_every_game():
    met, chance = Counter(), Random(0)
    random = (each for rules in RULES.values() for seed in range(2) for each in choices(rules, seed))
    rare = [(game, game.seat_view(0)) for game in map(read_game, RARE)]
    for game, view in (*random, *rare):
        found = club.options(view)
        every = view.playable or (game, view) in rare
        for better, worse in permutations(found if every else chance.sample(found, 2), 2):
            if view.playable:
                weighed = play_facts(view, *better.cards, *worse.cards)
            else:
                weighed = throw_facts(view, better, worse)
            for fact in (fact for points, fact in weighed if points > 1e-9):
                check(fact, game, view, better, worse)
                met[type(fact)] += 1
    # The club player has no figure for how a hand pegs.
    assert set(met) == set(get_args(facts.Fact)) - {facts.Race, facts.PegsBetter}


@pytest.mark.usefixtures("expert")
def test_the_experts_reasons_are_true_and_short_and_can_be_read_aloud():
    met, chance = set(), Random(0)
    for game, view in (each for seed in range(4) for each in choices(SHORT, seed)):
        best, *others = options(view)
        for other in chance.sample(others, min(3, len(others))):
            why = explain(view, best, other)
            for fact in why.facts:
                check(fact, game, view, best, other)
                met.add(type(fact))
            said = drawn_form(reason(why), PLAIN)
            assert 1 <= len(re.findall(r"\.( |$)", said)) <= 2, said
            assert ("close" in said) == why.close, said
            assert not UNSPOKEN.search(" ".join(spoken_form(each(why)) for each in (reason, fault, figures)))
    assert {facts.Race, facts.PegsBetter, facts.ScoresNow, facts.KeepsMore} <= met


def test_no_card_that_a_player_holds_is_ruled_out_and_a_go_rules_some_out():
    narrowed = 0
    for rules in RULES.values():
        for game, view in choices(rules, 5):
            for seat in rules.around_from(view.seat)[:-1] if view.playable else ():
                assert set(game.state.hands[seat]) <= set(could_hold(view, seat))
                narrowed += len(could_hold(view, seat)) < len(view.unseen)
    assert narrowed


def test_a_reason_is_the_same_when_unseen_cards_change():
    chance, compared = Random(0), 0
    for game, view in list(choices(SHORT, 1))[:20]:
        if other := with_unseen_cards_changed(game, view.seat, chance):
            best, *_, worst = club.options(view)
            assert explain(other.seat_view(view.seat), best, worst) == explain(view, best, worst)
            compared += 1
    assert compared > 10


def playing(hand, thrown, starter, laid, *, dealer, scores=(10, 10)):
    """`laid` is the cards so far, by turns from the pone's lead."""
    first = THEM if dealer else ME
    history = [((first + turn) % 2, card) for turn, card in enumerate(parse_cards(laid))]
    cards = map(parse_cards, (hand, thrown))
    return play_view(*cards, *parse_cards(starter), history, dealer=dealer, scores=scores)


def said_against(view, chosen, found=None):
    found = found or options(view)
    other = next(option for option in found if set(option.cards) == set(parse_cards(chosen)))
    return drawn_form(reason(explain(view, found[0], other)), PLAIN)


@pytest.mark.usefixtures("expert")
@pytest.mark.parametrize(
    ("view", "chosen", "words"),
    [
        (playing("5C 8H KH", "2C 3D", "7S", "TD 4S 7D", dealer=True), "5C", "K♥ makes 31 for two; 5♣ scores"),
        (
            playing("4C 5D 9H KS", "2C 3D", "7S", "", dealer=False),
            "5D",
            "5♦ lets them score with 18 cards (a ten-card for fifteen, a 5 for a pair)",
        ),
        (
            playing("2C 7D 9H KS", "AC 3D", "QS", "6S", dealer=True, scores=(119, 118)),
            "KS",
            "9♥ makes fifteen for two, and pegs out",
        ),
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


def test_no_answer_is_planned_to_a_reply_that_would_peg_out():
    def answered(scores):
        view = playing("3D 3S 9H KS", "2C 8D", "7S", "", dealer=False, scores=scores)
        found = (fact for _, fact in play_facts(view, *parse_cards("3D KS")))
        return [fact.replies for fact in found if isinstance(fact, facts.SetsUp)]

    assert answered((100, 100)) == [(3,)]
    assert (3,) not in answered((100, 119))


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
