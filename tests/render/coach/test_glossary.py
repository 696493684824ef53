"""Every word that the bot uses finds its entry."""

import re
from itertools import product

import pytest

from bot.model.pace import Pace
from bot.model.stats import Board
from bot.render.coach.rules import (
    EVERYDAY_TERMS,
    TOPICS,
    asks_how_to_play,
    find_topics,
    look_up,
    topic_screen,
)
from bot.render.game.voice import what_it_makes
from engine.coach.marks import BLUNDER_OVER, MISTAKE_OVER, POINT
from engine.computer import Level
from engine.events import Reason
from engine.match import Scale
from engine.pegging import Peg
from engine.rules import RULES
from tests.command_line import ROOT

ENTRIES = {
    "Theory of 26": ["par", "Par?"],
    "Starter": ["cut", "the cut", "starter card", "what is the starter"],
    "Cut for deal": ["cut for deal", "who deals first"],
    "His heels": ["two for his heels", "heels", "2 for his heels"],
    "His nobs": ["nobs", "one for his nob"],
    "Go": ["go", "a go", "one for the go"],
    "Fifteen": ["15", "fifteens", "fifteen six"],
    "Thirty-one": ["31", "thirty one for two"],
    "Pair": ["pairs", "two pairs"],
    "Run": ["runs", "a run of four"],
    "Double run of four": ["a double run of four"],
    "Double-double run": ["double double run"],
    "The play": ["pegging", "play"],
    "The count": ["count"],
    "The throw": ["throw", "discard"],
    "Double skunk": ["double skunked"],
    "Accuracy": ["accuracy", "acuracy"],
    "ACC": ["acc"],
    "Pace": ["live", "relaxed", "untimed"],
    "The shuffle": ["fingerprint", "secret"],
    "The daily": ["daily", "Today’s daily"],
    "Mistake": ["mistakes", "inaccuracy"],
    "Rating": ["provisional", "unrated"],
}
OWN_ENTRIES = (
    "duel, queue, pace, rivalry, invite code, knockout, league, tournament, bye, seed, season, rating, "
    "blunder, mistake, win chance, hand, deal, lead, margin, spread, streak, hint, review, rematch, "
    "title, walkover, host, replay, endgame, panel, game file"
)


def found(typed):
    return [topic.name for topic in find_topics(typed)]


@pytest.mark.parametrize(
    ("typed", "entry"),
    [(typed, entry) for entry, words in ENTRIES.items() for typed in words]
    + [(word, word.capitalize()) for word in OWN_ENTRIES.split(", ")],
)
def test_a_word_finds_its_entry(typed, entry):
    assert found(typed)[0] == entry


QUESTIONS = {
    "Winning": "how do I win, how many points to win, when does the game end, what is the point of the game",
    "Skunk": "what is a skunk?, skunks, skunk rules, how do I get skunked",
    "Scoring": "scoring, how do I score, how does scoring work, points, how many points",
    "Flush": "how many points is a flush worth, flushes, show me a flush",
    "Pair": "how many points for a pair",
    "Fifteen": "how do i make a fifteen, 15s",
    "Crib": "what's the crib, who gets the crib, crib rules",
    "His nobs": "what is nobs",
    "The play": "how does pegging work, what can I play, how does the play work, rules of the play",
    "Go": "what does go mean, what if I can't play",
    "Pone": "who goes first, who counts first",
    "Cut for deal": "who deals first",
    "Card values": "is an ace high or low, can aces be high, what is a jack worth, how much is a king worth",
    "Standard game": "how many cards do I get, how many players",
    "The throw": "how many cards do I discard, what should I throw",
    "Twenty-nine": "what is the best hand",
    "The show": "how do I count my hand, how do i count, when do I count",
    "The count": "can I go over 31",
    "Thirty-one": "what happens at 31",
    "The board": "how do I keep score, how many holes",
    "Resigning": "how do I resign, how do I quit",
    "Challenge": "how do I play with a friend",
    "The computer": "how do I play the computer, beginner",
    "Three-player": "can 3 people play",
    "Commands": "how do I start a game, commands",
    "The shuffle": "does the bot cheat",
    "Pace": "how long do I have",
    "Match": "matches",
    "Tournament": "how do tournaments work",
    "Privacy": "how do I delete my data",
    "Record": "wins",
}
HOW_TO_PLAY = (
    "rules, help, how to play, How do you play cribbage?, how to play crib, what are the rules, teach me, "
    "show me the rules, I'm new, how does this work, how do i get started, basics, learn to play"
)
# Each has a term in it, or nearly, and is not about that term.
MISLEADING = (
    "how to play poker, go fish, when is it a draw, what is the best, how do I close the game, "
    "how do i place a card, how do i get my cards, how many rounds, can I take back a card, "
    "what is a good score, where is my hand, how do I not get skunked, what beats what, can i play a jack"
)


@pytest.mark.parametrize(
    ("typed", "entry"), [(typed, entry) for entry, asked in QUESTIONS.items() for typed in asked.split(", ")]
)
def test_a_question_finds_the_page_that_answers_it(typed, entry):
    assert not asks_how_to_play(typed)
    assert [topic.name for topic in look_up(typed).meant] == [entry]


@pytest.mark.parametrize("typed", HOW_TO_PLAY.split(", "))
def test_asking_about_the_whole_game_finds_the_first_lesson(typed):
    assert asks_how_to_play(typed)


@pytest.mark.parametrize("typed", MISLEADING.split(", "))
def test_no_page_is_given_as_the_answer_to_what_was_not_understood(typed):
    assert not asks_how_to_play(typed)
    assert look_up(typed).meant == []


def test_each_everyday_term_is_a_term():
    assert set(EVERYDAY_TERMS) <= {term for topic in TOPICS for term in topic.terms}


def test_no_entry_hides_a_term_of_another():
    lost = [
        (term, found(term)[0]) for topic in TOPICS for term in topic.terms if found(term)[0] != topic.name
    ]
    assert [each for each in lost if each[0] != "advice"] == []


def test_every_option_award_call_and_taught_word_is_a_term():
    """From the code itself, so that a new one fails here until it has an entry."""
    options = [*Level, *Pace, *Scale, *Board, *RULES, *Reason]
    calls = [call for laid in product((15, 31), range(1, 5), (3, 5)) for call in what_it_makes(Peg(*laid))]
    taught = re.findall(r"\*\*([a-z ]+)\*\*", (ROOT / "bot/render/coach/learn.py").read_text("utf-8"))
    assert "starter" in taught

    def is_a_term(word):
        stem = word.replace("-", " ").removeprefix("a ").removeprefix("add up to ").removesuffix("s")
        terms = (term.lower().replace("-", " ") for topic in find_topics(word)[:1] for term in topic.terms)
        return any(re.search(rf"\b{stem}s?$", term) for term in terms)

    assert [word for word in (*options, *calls, *taught) if not is_a_term(word)] == []


@pytest.mark.parametrize("typed", ["poker", "?!", "🂡", "trump", "most"])
def test_other_words_find_nothing(typed):
    assert found(typed) == []


def test_the_grades_are_described_by_the_formulas_own_figures():
    for name, loss in (("mistake", MISTAKE_OVER), ("blunder", BLUNDER_OVER)):
        assert f"over {loss:.0%} in win chance, or over {loss / POINT:g} points" in find_topics(name)[0].text


def test_a_few_letters_suggest_what_they_begin():
    assert found("") == [topic.name for topic in TOPICS]
    assert found("mug") == ["Muggins"]


def test_commands_are_named_where_a_phone_can_tap_them():
    screens = {topic.name: topic_screen(topic) for topic in TOPICS}
    assert [name for name, screen in screens.items() if "/cribbage" in screen.box] == []
    assert "`/cribbage table`" in screens["Partners"].text
