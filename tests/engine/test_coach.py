import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.render.coach.review import summary
from bot.render.coach.rules import LESSONS, TOPICS, find_topics, topic_screen
from engine.actions import Play, Quit, Throw
from engine.cards import parse_cards
from engine.coach.advice import against_par, options, rank_throws, view_to_throw
from engine.coach.drills import endgame_drill, pegging_drill
from engine.coach.marks import NEAR_EQUAL, Grade, Mark, mark
from engine.coach.review import judge, miscounted, review_game
from engine.computer import Level, choose
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.events import Played, Threw
from engine.game import Game
from engine.notation import read_game
from engine.positions import THEM, play_view
from engine.rules import SHORT, STANDARD
from tests.positions import ANN_TO_LEAD, MUGGINS, THREE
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
    ("scores", "best", "chosen", "grade"),
    [
        # In doubt, only the win chance counts.
        ((50, 50), (0.5, 9), (0.495, 0), Grade.CLOSE),
        ((50, 50), (0.5, 0), (0.48, 0), Grade.INACCURACY),
        ((50, 50), (0.5, 0), (0.45, 3), Grade.MISTAKE),
        ((50, 50), (0.5, 0), (0.4, 0), Grade.BLUNDER),
        # Won or lost, points count too.
        ((20, 70), (0.01, 9), (0.01, 8.6), Grade.CLOSE),
        ((20, 70), (0.01, 9), (0.01, 8), Grade.INACCURACY),
        ((70, 20), (0.99, 9), (0.99, 7), Grade.MISTAKE),
        ((70, 20), (0.99, 9), (0.99, 4), Grade.BLUNDER),
        ((90, 70), (0.95, 0), (0.8, 1), Grade.BLUNDER),
        # But not in a close finish, nor past the game hole.
        ((100, 118), (0.05, 9), (0.048, 0), Grade.CLOSE),
        ((100, 120), (0, 9), (0, 0), Grade.CLOSE),
        ((117, 60), (1, 9), (1, 0), Grade.CLOSE),
    ],
)
def test_a_grade_goes_by_win_chance_and_once_the_game_is_decided_by_points(scores, best, chosen, grade):
    hand = parse_cards("2C 9D 5C 5D JS JH")
    view = view_to_throw(hand, dealing=False, scores=scores)
    assert mark(view, Option(hand[:2], *best), Option((hand[0], hand[4]), *chosen)).grade is grade


@pytest.mark.parametrize(("best", "grade"), [(0.9, Grade.CLOSE), (1, Grade.INACCURACY)])
def test_a_card_has_an_allowance_for_guesswork_unless_it_passes_up_a_certain_win(best, grade):
    one, other = parse_cards("5C 9D")
    marked = Mark(
        Option((one,), best, 0.5), Option((other,), best - 0.02, 0), is_throw=False, by_points=False
    )
    assert marked.grade is grade


@pytest.mark.parametrize(
    ("hand", "dealing", "scores", "thrown", "grade"),
    [
        ("2C 3H 9D QC KC KH", True, (22, 59), "QC KH", Grade.MISTAKE),
        ("5C 5D 5H JS 2C 9D", False, (40, 90), "5C 5D", Grade.BLUNDER),
    ],
)
def test_a_bad_throw_is_not_praised_in_a_lost_game(hand, dealing, scores, thrown, grade):
    view = view_to_throw(parse_cards(hand), dealing=dealing, scores=scores)
    assert judge(view, Threw(0, parse_cards(thrown))).mark.grade is grade


@pytest.mark.parametrize(("thrown", "starter"), [("2C 7D", "4S"), ("3C 9D", "6H"), ("7C 8D", "2S")])
@pytest.mark.parametrize(
    ("hand", "led", "scores", "played"),
    [("JC JD QH KS", "", (60, 60), "KS"), ("AH AD 4H JS", "6S", (85, 87), "JS")],
)
def test_plays_that_masters_have_published_are_no_mistakes(hand, led, scores, played, thrown, starter):
    history = [(THEM, card) for card in parse_cards(led)]
    cards = parse_cards(hand), parse_cards(thrown), *parse_cards(starter)
    view = play_view(*cards, history, dealer=bool(led), scores=scores)
    decision = judge(view, Played(0, *parse_cards(played)))
    assert (decision.mark.sound, decision.accuracy) == (True, 100)


def test_careless_play_gets_low_marks_and_an_account_in_points_that_adds_up():
    game = Game.start(STANDARD, bytes(32))
    while not game.result:
        view = game.seat_view(game.state.waiting[0])
        careless = Play(view.playable[0]) if view.playable else Throw((view.hand[0], view.hand[-1]))
        game = game.after(view.seat, choose(Level.CLUB, view, Random()) if view.seat else careless)
    review = review_game(game)
    assert review.accuracy(0, throws=True) < 65 < 85 < review.accuracy(1, throws=True)
    assert review.accuracy(0, throws=False) < 85
    said = "\n".join(summary(game.table_view(), review, 0, bold=""))
    assert "%" not in said
    behind, mine, theirs, luck = (
        int(next(iter(re.findall(pattern, said)), 0))
        for pattern in (
            r"(\d+) points behind",
            r"choices gave away about (\d+)",
            r"Theirs.* (\d+)",
            r"by about (\d+)",
        )
    )
    assert behind == mine - theirs + (luck if "favoured them" in said else -luck)
    assert behind == game.state.scores[1] - game.state.scores[0] > 0


def test_an_instant_resignation_is_not_well_played():
    game = Game.start(STANDARD, bytes(32)).after(0, Quit())
    assert list(summary(game.table_view(), review_game(game), 0)) == [
        "You resigned in deal 1.",
        "The game ended before any choice of yours mattered, so there is nothing to mark.",
    ]


def test_a_choice_that_could_not_go_wrong_does_not_raise_the_accuracy():
    review = review_game(positions(SHORT, 1)[-1])
    marked = [decision.accuracy for decision in review.of(0) if decision.mattered]
    assert 0 < len(marked) < len(review.of(0))
    assert review.accuracy(0) == pytest.approx(sum(marked) / len(marked))


def test_a_short_game_is_the_end_of_a_long_one_and_muggins_changes_no_figure():
    hand = parse_cards("2C 3H 9D QC KC KH")
    long = view_to_throw(hand, dealing=True, scores=(110, 112))
    short = replace(long, table=replace(long.table, rules=replace(SHORT, muggins=True), scores=(50, 52)))
    assert judge(short, Threw(0, hand[:2])) == judge(long, Threw(0, hand[:2]))


@pytest.mark.parametrize(
    ("claims", "lost"), [("7 0 12", (0, 0)), ("4 0 12", (3, 0)), ("4>7 0 12", (6, 0)), ("7 2 8>10", (0, 8))]
)
def test_a_miscount_costs_what_was_not_claimed_and_what_the_opponent_took(claims, lost):
    table = read_game(f"{MUGGINS}claims: {claims}").table_view()
    assert (miscounted(table, 0), miscounted(table, 1)) == lost


@pytest.mark.parametrize("seed", range(6))
def test_a_drill_follows_from_its_seed_and_has_one_clear_answer(seed):
    pegging, endgame = pegging_drill(seed), endgame_drill(seed)
    assert (pegging, endgame) == (pegging_drill.__wrapped__(seed), endgame_drill.__wrapped__(seed))
    assert pegging.view.playable
    assert min(endgame.view.table.scores) > 100
    for puzzle in (pegging, endgame):
        right = [option for option in puzzle.options if puzzle.mark(option).sound]
        assert len(right) < len(puzzle.options)
        assert puzzle.explained(right[0]).told


@pytest.mark.parametrize(
    ("written", "cause"), [(THREE + "\nended: resigned A", "no winner"), (ANN_TO_LEAD, "not finished")]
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
    assert topic.text in topic_screen(topic).box
    assert topic in LESSONS or find_topics(topic.name.upper())[0] == topic
