"""Every word that the bot uses finds its entry."""

import re
from itertools import product

import pytest

from bot.model.leaderboard import Board
from bot.model.pace import Pace
from bot.render.coach.rules import TOPICS, find_topics, topic_screen
from bot.render.game.calls import what_it_makes
from bot.render.words import NO_FACES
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
    screens = {topic.name: topic_screen(topic, NO_FACES) for topic in TOPICS}
    assert [name for name, screen in screens.items() if "/cribbage" in screen.box] == []
    assert "`/cribbage table`" in screens["Partners"].text
