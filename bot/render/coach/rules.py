"""The pages of `/cribbage rules`, and finding the one that was asked for."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from importlib.resources import files
from typing import NamedTuple

from bot.buttons.coach import LearnToThrow, TurnLesson
from bot.buttons.help import PlayComputer
from bot.render.coach.advice import counted_out
from bot.render.coach.show_me import show_me_cards
from bot.render.game.voice import call_play
from bot.render.parts import only_spoken
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.words import as_text, sentence, show_cards
from engine.cards import parse_cards
from engine.computer import Level
from engine.pegging import peg_cards

Words = tuple[str, ...]


class Topic(NamedTuple):
    name: str
    text: str
    # Four cards and a starter.
    hand: str = ""
    # Cards laid in turn, on one count.
    play: str = ""
    # Other names for it, with commas between.
    also_called: str = ""
    # A sentence that names a command. It goes above the box, where a phone lets the command be tapped.
    use: str = ""

    @property
    def terms(self) -> list[str]:
        return [self.name, *filter(None, self.also_called.split(", "))]


_GLOSSARY = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
LESSONS, TOPICS = ([Topic(**entry) for entry in _GLOSSARY[part]] for part in ("lessons", "topics"))
EVERYDAY_TERMS: list[str] = _GLOSSARY["everyday"].split(", ")
_MOST_OTHERS = 5


def topic_screen(topic: Topic, others: Sequence[Topic] = ()) -> Screen:
    return Screen(lines(topic.use, _see_also(others)), box=_entry(topic), rows=some_rows(_show_me(topic)))


def nearest_screen(typed: str, near: Sequence[Topic]) -> Screen:
    """A page that may not be the one meant, and says so."""
    screen = topic_screen(near[0], near[1:])
    return replace(
        screen, text=lines(f"I have no page for “{as_text(typed)}”. This is the nearest.", screen.text)
    )


def _see_also(topics: Sequence[Topic]) -> str | None:
    if not topics:
        return None
    return f"-# See also: {', '.join(topic.name for topic in topics[:_MOST_OTHERS])}"


def lesson_screen(page: int) -> Screen:
    page = min(page, len(LESSONS) - 1)
    back = Button("Previous", TurnLesson(max(0, page - 1)), enabled=page > 0)
    on = Button("Next", TurnLesson(page + 1), Style.GO, enabled=page + 1 < len(LESSONS))
    text = (
        f"**Your first game** · page {page + 1} of {len(LESSONS)}\n"
        "-# For any term, use `/cribbage rules topic`"
    )
    play = Button("Play a beginner", PlayComputer(Level.BEGINNER), Style.GO)
    more = _show_me(LESSONS[page]) if page else (Button("Learn by playing", LearnToThrow()),)
    return Screen(text, box=_entry(LESSONS[page]), rows=((back, on if on.enabled else play, *more),))


def _entry(topic: Topic) -> str:
    return lines(f"### {topic.name}", topic.text, *_examples(topic))


def _show_me(topic: Topic) -> Row:
    cards = parse_cards(topic.hand)
    return (show_me_cards(cards[:4], cards[4]),) if cards else ()


def _examples(topic: Topic) -> Iterator[str]:
    if topic.hand:
        cards = parse_cards(topic.hand)
        yield from counted_out(cards[:4], cards[4])
    pile = parse_cards(topic.play)
    for laid, card in enumerate(pile, 1):
        peg = peg_cards(pile[:laid])
        shown = sentence(show_cards([card])) + only_spoken(":")
        yield f"{shown} {call_play(peg)}" + (f" **+{peg.points}**" if peg.points else "")


def _words(text: str) -> Words:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))
    return tuple(word for word in words if word not in ("a", "an", "the")) or tuple(words)


def _stems(text: str) -> Words:
    """Each word, made roughly singular. Errors do no harm, since terms and questions get the same ones."""
    return tuple(re.sub(r"(?<=..)(?:(?<=[cs]h)es|(?<!s)s)$", "", word) for word in _words(text))


# Words that any question might have, which say nothing about its topic.
_ASKING = set(
    _stems(
        "what whats how hows who whos when why which is are was do does did can could should would will i im "
        "you we me my your it its this that there to at for of in on with about if get got have has mean "
        "means meaning explain define definition tell please work works happen happens use make need exactly "
        "cribbage rule rules help"
    )
)
_DEFINING = set(_stems("what whats is are does mean"))
# These name a topic only when alone. `How many points is a flush worth` is about flushes, and not points.
_GENERAL = set(_stems("game play points score scored scoring count worth many much card"))
# `Show me muggins` asks about muggins, and not about the Show me button.
_SHOW_ME = re.compile(r"^\W*show me (?=\w)")
_FIRST_LESSON = set(
    _stems(
        "rules help how teach learn basic basics instructions guide beginners new start started begin "
        "overview intro introduction all game play played playing cribbage"
    )
)


class _Term(NamedTuple):
    words: Words
    stems: Words
    topic: Topic


# The topics' own names come first, so that they win a tie with another topic's synonym.
_TERMS = [
    *(_Term(_words(topic.name), _stems(topic.name), topic) for topic in TOPICS),
    *(_Term(_words(term), _stems(term), topic) for topic in TOPICS for term in topic.terms[1:]),
]
_EVERYDAY = set(map(_words, EVERYDAY_TERMS))
_VOCABULARY = sorted({stem for term in _TERMS for stem in term.stems})
_ON_PAGE = {topic: set(_stems(" ".join([*topic.terms, topic.text, topic.use]))) for topic in TOPICS}


class Lookup(NamedTuple):
    # The pages that are known to be meant. There are several only for a term that they share.
    meant: list[Topic]
    # Failing that, those that may be, best first.
    near: list[Topic]


def asks_how_to_play(typed: str) -> bool:
    """`rules`, `help` or `how do I play`, but not `the play` or `what can I play`, which are about a deal."""
    text = _SHOW_ME.sub("", typed.casefold())
    # Many call the game itself crib.
    stems = set(_stems(re.sub(r"\bplay crib\b", "play", text)))
    if re.search(r"\bthe play\b|\b(?:what|when|who) .*\bplay\b", text) or _named(text):
        return False
    # A question that holds a term of several words, such as `how do I start a game`, is about that term.
    if any(len(term.stems) > 1 for term in _terms_in(_stems(text))):
        return False
    return bool(stems & _FIRST_LESSON) and stems <= _ASKING | _FIRST_LESSON


def look_up(typed: str) -> Lookup:
    """A page is meant only if every word is either its term, or one that any question might have."""
    if named := _named(typed):
        return Lookup(named, [])
    stems = _stems(_SHOW_ME.sub("", typed.casefold()))
    if answer := _answer_to(stems):
        return Lookup([answer], [])
    respelled = tuple(map(_respelled, stems))
    asked = set(respelled) - _ASKING - _GENERAL

    def nearness(term: _Term) -> tuple[int, int, int]:
        return len(asked & set(term.stems)), len(asked & _ON_PAGE[term.topic]), len(term.stems)

    within = [term for term in _terms_in(respelled) if not asked or asked & set(term.stems)]
    # `What is a round?` also offers the terms that have a word starting with `round`.
    defined = tuple(stem for stem in respelled if stem not in _DEFINING)
    return Lookup([], _topics([*sorted(within, key=nearness, reverse=True), *_begun_by(defined)]))


def find_topics(typed: str) -> list[Topic]:
    """The topics to offer as someone types, best first."""
    if not typed.strip():
        return TOPICS
    found = look_up(typed)
    return list(dict.fromkeys([*found.meant, *_topics(_begun_by(_stems(typed))), *found.near]))


def _topics(terms: list[_Term]) -> list[Topic]:
    return list(dict.fromkeys(term.topic for term in terms))


def _named(typed: str) -> list[Topic]:
    """The topics with this term. An exact spelling comes first: `wins` and `win` are different topics."""
    words, stems = _words(typed), _stems(typed)
    exact = [term for term in _TERMS if term.words == words]
    return _topics(exact or [term for term in _TERMS if term.stems == stems])


def _terms_in(stems: Words) -> list[_Term]:
    question = f" {' '.join(stems)} "
    return [
        term for term in _TERMS if f" {' '.join(term.stems)} " in question and term.words not in _EVERYDAY
    ]


def _begun_by(stems: Words) -> list[_Term]:
    """The terms in which some word starts as typed, the shortest first."""
    begun = [term for term in _TERMS if stems and f" {' '.join(stems)}" in f" {' '.join(term.stems)}"]
    return sorted(begun, key=lambda term: (term.words != _words(term.topic.name), len(" ".join(term.words))))


def _answer_to(stems: Words) -> Topic | None:
    """The topic of the longest term that covers all that is asked. None if two different terms tie."""
    asked = set(stems) - _ASKING - _GENERAL
    whole = [term for term in _terms_in(stems) if asked <= set(term.stems)]
    longest = max((len(term.stems) for term in whole), default=0)
    best = [term for term in whole if len(term.stems) == longest]
    # Terms that differ only by a plural are no tie: the one that is first in the glossary wins.
    return best[0].topic if len({term.stems for term in best}) == 1 else None


def _respelled(stem: str) -> str:
    if len(stem) < 5 or stem in _ASKING | _GENERAL:
        return stem
    alike = [word for word in _VOCABULARY if word[0] == stem[0]]
    return next(iter(get_close_matches(stem, alike, n=1, cutoff=0.8)), stem)
