"""The coach's reasons for cards. What they say of cards and points is played out before the referee."""

import re
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from bot.render.coach.example import example_picture
from bot.render.coach.reasons import fault, inferred, reason
from bot.render.coach.stories import how_often
from bot.render.parts import drawn_form, spoken_form
from engine import events as ev
from engine.actions import Play
from engine.cards import Card, parse_cards
from engine.coach.advice import options
from engine.coach.facts import Race
from engine.coach.habits import Habit, costliest, habit_of
from engine.coach.inference import RuledOut, Suggested, lowest_go
from engine.coach.lines import ScoresFor, Setting, Subject
from engine.coach.reasons import compare, explain
from engine.coach.stories import FAITHFUL, Story
from engine.pegging import LIMIT, count_of, peg_cards
from engine.positions import ME, THEM, play_view
from engine.rules import FIVE_CARD, PARTNERS, RULES, SHORT, THREE_PLAYER
from engine.views import Phase
from tests.engine.test_reasons import PLAIN, check, choices
from tests.listener import UNSPOKEN

pytestmark = pytest.mark.usefixtures("expert")

# With more plays than this, a sample is refereed and the frequencies go unchecked.
MOST_REFEREED, SAMPLE = 100, 10


class Ruled(NamedTuple):
    """One card, and all that the referee made of it."""

    seat: int
    card: Card
    pile: tuple
    points: int
    go: bool
    ends_count: bool
    wins: bool

    @property
    def kinds(self):
        """Found afresh, and checked against the points."""
        ranks = [card.rank for card in reversed(self.pile)]
        same = next((at for at, rank in enumerate(ranks) if rank != ranks[0]), len(ranks))
        runs = [n for n in range(3, 8) if sorted(ranks[:n]) == [*range(min(ranks[:n]), min(ranks[:n]) + n)]]
        points = {
            ScoresFor.FIFTEEN: 2 * (count_of(self.pile) == 15),
            ScoresFor.THIRTY_ONE: 2 * (count_of(self.pile) == LIMIT),
            ScoresFor.PAIR: 2 * (same == 2),
            ScoresFor.PAIR_ROYAL: 6 * (same == 3),
            ScoresFor.DOUBLE_PAIR_ROYAL: 12 * (same == 4),
            ScoresFor.RUN: max(runs, default=0),
        }
        assert sum(points.values()) == self.points
        return {kind for kind in points if points[kind]}


def refereed(game, view, hidden, line):
    """Give the other seats these cards, and lay the line. The referee refuses a card that is out of turn."""
    unseen = list(view.unseen)

    def with_a_suit(card):
        return unseen.pop([each.rank for each in unseen].index(card.rank))

    hands = [
        view.hand if seat == view.seat else tuple(map(with_a_suit, hand)) for seat, hand in enumerate(hidden)
    ]
    assert tuple(map(len, hands)) == view.table.holding
    game, ruled = replace(game, state=replace(game.state, hands=tuple(hands)), secret=None), []
    for laid in line:
        held = game.state.hands[laid.seat]
        card = laid.card if laid.seat == view.seat else next(c for c in held if c.rank == laid.card.rank)
        before, game = game, game.after(laid.seat, Play(card))
        events = game.events[len(before.events) :]
        pegs = {each.reason: each.points for each in events if isinstance(each, ev.Pegged)}
        go = ev.Reason.GO in pegs or ev.Reason.LAST_CARD in pegs
        wins = game.result is not None and not any(isinstance(each, ev.Shown) for each in events)
        pile = (*before.state.deal.pile, card)
        ends = go or count_of(pile) == LIMIT
        ruled.append(Ruled(laid.seat, card, pile, pegs.get(ev.Reason.PLAY, 0), go, ends, wins))
        assert (laid.points, laid.go) == (ruled[-1].points, go)
    assert game.state.phase is not Phase.PLAY
    return ruled


def first_to_do_it(theme, view, ruled, passed_over):
    """The place of the first card that does what a theme says, or None."""
    first_count = next((at for at, each in enumerate(ruled) if each.ends_count), len(ruled))
    ours = [view.table.rules.side_of(each.seat) == view.side for each in ruled]
    our_next = next((at for at in range(1, len(ruled)) if ours[at]), None)
    for at, each in enumerate(ruled):
        scores = theme.kind in each.kinds if theme.kind else each.points
        does = {
            Subject.NOW: scores and at == 0,
            Subject.NEXT: scores and at <= first_count and at == (our_next if theme.ours else 1),
            Subject.LATER: scores and at > 0,
            Subject.KEPT: (scores or (each.go and at == first_count)) and each.card == passed_over,
            Subject.GO: each.ends_count and at == first_count,
            Subject.LAST_CARD: at + 1 == sum(view.table.holding),
            Subject.PEGS_OUT: each.wins,
        }
        if does[theme.subject] and ours[at] == theme.ours:
            return at
    return None


def check_way(way, view, ruled):
    """`ruled` ends with the card that scores."""
    last, mine = ruled[-1], [each.seat == view.seat for each in ruled]
    this_count = not any(each.ends_count for each in ruled[:-1])
    assert set(way.makes) <= last.kinds
    assert not (way.new_count and this_count)
    assert bool(way.runs) == (ScoresFor.RUN in way.makes)
    if way.runs:
        assert any(run == tuple(sorted(card.rank for card in last.pile[-len(run) :])) for run in way.runs)
        assert all(run == tuple(range(run[0], run[-1] + 1)) for run in way.runs)
    match way.setting:
        case Setting.CHOSEN | Setting.AFTER_GO:
            assert mine == [True] * (1 + (way.setting is Setting.AFTER_GO))
            assert (way.cards, this_count) == ((last.card,), True)
        case Setting.ANSWER:
            assert (mine, way.cards, this_count) == ([True, False, True], (last.card,), True)
            assert ruled[1].card.rank in way.ranks
            for rank in way.ranks:
                assert peg_cards((*last.pile[:-2], Card(rank, ""), last.card)).points
        case Setting.ON_THEIR_LEAD:
            assert (mine[-2:], way.cards, len(last.pile)) == ([False, True], (last.card,), 2)
            assert last.pile[0].rank in way.ranks
        case Setting.ON_OWN_CARD:
            assert (mine[-2:], way.cards) == ([True, True], last.pile[-2:])
        case Setting.LEFT_OVER:
            assert (mine[-1], way.cards, this_count) == (True, (last.card,), False)
        case Setting.LATER:
            assert (mine[-1], way.cards) == (True, (last.card,))
        case Setting.REPLY | Setting.ON_LEAD:
            assert mine[-2:] == [True, False]
            assert len(ruled) == 2 if way.setting is Setting.REPLY else way.cards == last.pile[:-1]
            assert last.card.rank in way.ranks
            assert all(peg_cards((*last.pile[:-1], Card(rank, ""))).points for rank in way.ranks)
        case Setting.ON_ANSWER:
            assert (mine, way.cards) == ([True, False, True, False], last.pile[-2:-1])
            assert ruled[1].card.rank in way.ranks
        case Setting.ON_CARD:
            assert (mine[-2:], way.cards) == ([True, False], last.pile[-2:-1])
        case Setting.ELSEWHERE:
            assert not mine[-1]
            assert len(last.pile) == 1 or not mine[-2]


def check_story(story, compared, plays):
    view, cards, after = compared.view, (compared.better, compared.worse), int(not story.theme.ours)
    chance = otherwise = 0
    for pair, ruled in plays:
        at = first_to_do_it(story.theme, view, ruled[after], cards[1 - after])
        if compared.names(story, pair):
            chance += pair.weight
            assert at is not None
            if compared.names(replace(story, narrowed=True), pair):
                check_way(story.ways[0], view, ruled[after][: at + 1])
                assert ruled[after][at].wins or not story.pegs_out
        else:
            assert at is None or story.narrowed
        if first_to_do_it(story.theme, view, ruled[1 - after], cards[after]) is not None:
            otherwise += pair.weight
    if len(plays) == len(compared.pairs):
        assert (story.chance, story.otherwise) == pytest.approx((chance, otherwise))


def check_inference(found, view, compared):
    log = [each for each in view.table.deal.log if isinstance(each, ev.Played)]
    holds = [p for p in compared.pairs if any(card.rank in found.ranks for card in p.hidden[found.seat])]
    if isinstance(found, RuledOut):
        assert not holds
        assert all(found.count + card.value > LIMIT for p in compared.pairs for card in p.hidden[found.seat])
    else:
        assert found.chance == pytest.approx(sum(pair.weight for pair in holds))
        if found.likelier:
            assert ev.Played(found.seat, found.card) in log
            assert found.chance > sum(pair.plain for pair in holds)
            return
        assert log[[each.card for each in log].index(found.card) + 1].seat == found.seat
    assert all(peg_cards((*view.table.deal.pile, compared.better, Card(r, ""))).points for r in found.ranks)


@pytest.mark.parametrize(
    ("rules", "seeds"),
    [(SHORT, range(2)), (FIVE_CARD, range(1)), (THREE_PLAYER, range(1)), (PARTNERS, range(1))],
    ids=lambda each: getattr(each, "name", ""),
)
def test_every_reason_for_a_card_is_true_and_short_and_can_be_read_aloud(rules, seeds):
    chance, met = Random(0), set()
    for seed in seeds:
        # The end of a game has the most kinds of reason.
        for game, view in [(game, view) for game, view in choices(rules, seed) if view.playable][-8:]:
            best, *_, worst = options(view)
            why = explain(view, best, worst)
            compared = compare(view, why.mark)
            pairs = (
                chance.sample(compared.pairs, SAMPLE)
                if len(compared.pairs) > MOST_REFEREED
                else compared.pairs
            )
            plays = [
                (pair, [refereed(game, view, pair.hidden, line) for line in pair.lines]) for pair in pairs
            ]
            stories = [each for each in why.told if isinstance(each, Story)]
            for story in stories:
                check_story(story, compared, plays)
                met.add(story.theme.subject)
            if stories and not why.diffuse:
                assert compared.share_named(*stories) >= FAITHFUL
            for found in filter(None, (why.inferred, *why.likely.values())):
                check_inference(found, view, compared)
            for race in (each for each in why.told if isinstance(each, Race)):
                check(race, game, view, best, worst)
            if why.example:
                assert any(
                    all(
                        line[: len(shown)] == shown
                        for line, shown in zip(pair.lines, why.example, strict=True)
                    )
                    for pair in compared.pairs
                )
                assert example_picture(why).png()
            said = drawn_form(reason(why), PLAIN)
            assert 1 <= len(re.findall(r"\.( |$)", said)) <= 2, said
            assert len(said.split()) <= 45, said
            assert not UNSPOKEN.search(spoken_form(f"{reason(why)} {fault(why)} {inferred(why)}"))
            if not why.close and not any(best.cards[0] in way.cards for s in stories for way in s.ways):
                assert PLAIN[best.cards[0]] not in drawn_form(fault(why), PLAIN)
    assert len(met) >= 2


def test_a_go_rules_out_no_card_that_a_player_holds():
    narrowed = 0
    for rules in RULES.values():
        for game, view in choices(rules, 5):
            for seat in rules.around_from(view.seat)[:-1] if view.playable else ():
                if count := lowest_go(view, seat):
                    assert all(count + card.value > LIMIT for card in game.state.hands[seat])
                    narrowed += bool(game.state.hands[seat])
    assert narrowed


def against(chosen, hand, thrown, starter, laid, *, dealer, scores=(10, 10)):
    """`laid` is the cards so far, by turns from the pone's lead."""
    first = THEM if dealer else ME
    history = [((first + turn) % 2, card) for turn, card in enumerate(parse_cards(laid))]
    cards = map(parse_cards, (hand, thrown))
    view = play_view(*cards, *parse_cards(starter), history, dealer=dealer, scores=scores)
    found = options(view)
    return explain(view, found[0], next(each for each in found if each.cards == parse_cards(chosen)))


def said(words):
    return drawn_form(words, PLAIN)


def test_points_that_are_passed_up_are_named():
    why = against("5C", "5C 8H KH", "2C 3D", "7S", "TD 4S 7D", dealer=True)
    assert said(reason(why)).startswith("K♥ makes 31 for two; 5♣ scores nothing.")
    assert said(fault(why)).startswith("5♣ passes up a card that scores two.")
    assert habit_of(why) is Habit.PASSES_POINTS
    why = against("KS", "2C 7D 9H KS", "AC 3D", "QS", "6S", dealer=True, scores=(119, 118))
    assert said(reason(why)) == "9♥ makes fifteen for two, and pegs out."


def test_a_lead_into_a_fifteen_is_told_with_how_often_and_drawn():
    why = against("5D", "4C 5D 9H KS", "2C 3D", "7S", "", dealer=False)
    assert re.match(r"If you lead 5♦, .+ they make fifteen with a ten-card", said(reason(why)))
    assert (habit_of(why), inferred(why)) == (Habit.LEADS_INTO_FIFTEENS, None)
    picture = example_picture(why)
    lead, reply, *_ = picture.worse.steps
    assert (str(lead.card), reply.card.value, reply.ours, reply.total, reply.points) == (
        "5D",
        10,
        False,
        15,
        2,
    )
    assert picture.better.steps[0].card == why.mark.best.cards[0]
    assert re.match(r"For example, you lead the 5; they lay a \w+, making fifteen for two;", picture.alt)


def test_a_lead_that_no_one_reply_punishes_still_has_a_reason():
    why = against("4C", "4C 5D 6C 9D", "KH 2S", "9H", "", dealer=False, scores=(104, 104))
    assert said(reason(why)).startswith("Leading 9♦ keeps your 4♣ back, and the 4 scores later")


def test_points_taken_are_granted_before_what_they_risk():
    why = against("2C", "2C QH KC", "8H TS", "5C", "7S 2H 2D", dealer=True, scores=(108, 105))
    assert "2♣ makes a pair royal for six, but then one time in twenty they make a double" in said(
        reason(why)
    )
    assert "K♣" not in said(fault(why))


def test_what_they_did_not_do_is_told_with_the_card_that_they_let_pass():
    why = against("7H", "6D 6H 7H", "2C QD", "AS", "9S KD", dealer=False)
    assert isinstance(why.inferred, Suggested)
    assert said(reason(why)).startswith("They did not make fifteen on the 9♠, so they probably have no 6")
    assert re.search(r"\(\d%, against \d\d% by chance\)\.$", said(inferred(why)))


def test_a_card_that_they_need_is_told_with_what_makes_it_likely():
    why = against("2H", "AC AS 2H 3S", "5D JH", "QH", "4D", dealer=True, scores=(96, 112))
    assert "they make the run 2-3-4 with a 3 (often kept with their 4♦)" in said(reason(why))
    assert "the run 2 3 4 with a 3" in spoken_form(reason(why))
    why = against("4D", "AC 3H 4D QH", "8C 9D", "7S", "KD", dealer=True)
    assert said(reason(why)).startswith("Q♥ takes the count to 20, and")
    assert "a ten-card (the commonest card)" in said(reason(why))


def test_a_run_that_waits_for_the_next_count_says_so():
    why = against("JC", "9D 9H JC", "3H QH", "TD", "JD 7H", dealer=False, scores=(57, 48))
    assert "you lay your 9♥ in a new count and they make a run like 7-8-9 on it" in said(reason(why))


def test_one_of_a_pair_is_not_said_to_be_kept_back_since_one_is_either_way():
    why = against("3H", "3D 3H 7H", "6C 9D", "JH", "AS 5D TD", dealer=True, scores=(58, 50))
    assert said(reason(why)).startswith("7♥ keeps your 3s back, and you get the go or 31")


def test_a_go_is_told_as_what_it_leaves_them_holding():
    why = against("5C", "3C 5C", "8C 9D", "7S", "4D KC AD TD", dealer=True)
    assert said(reason(why)).startswith("They could not play at 25, so they hold nothing under a 7.")


def test_two_points_after_their_three_are_not_sold_as_a_gain():
    why = against("4H", "4H 5C 5S", "9C KD", "QS", "3S 6C 6D", dealer=True, scores=(36, 46))
    compared = compare(why.view, why.mark)
    # After the 5, their 4 makes a run of three, and ours then pairs it.
    traded = [pair for pair in compared.pairs if [laid.points for laid in pair.lines[0][:3]] == [0, 3, 2]]
    assert sum(pair.weight for pair in traded) > 0.2
    assert "your 4♥ makes a pair" not in said(reason(why))
    assert not why.diffuse


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.01, "once in a long while"),
        (0.26, "one time in four"),
        (0.52, "half the time"),
        (1, "nearly every time"),
    ],
)
def test_how_often_is_said_as_a_player_would(chance, words):
    assert how_often(chance) == words


def test_the_costliest_habit_is_one_that_is_repeated():
    slips = [(Habit.FEEDS_CRIB, 0.08), *[(Habit.OPENS_RUNS, 0.02)] * 3, *[(Habit.LOSES_GOS, 0.025)] * 2]
    assert costliest(slips) == (Habit.OPENS_RUNS, 3)
    assert costliest(slips[:2]) is None
