"""The pages of `/cribbage rules`."""

import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from importlib.resources import files
from typing import NamedTuple

from bot.buttons.coach import TurnLesson
from bot.buttons.help import PlayComputer
from bot.render.coach.advice import counted_out
from bot.render.game.calls import call_play
from bot.render.screen import Button, Screen, Style, lines
from bot.render.words import IN_WORDS, Faces, sentence, show_cards
from engine.cards import parse_cards
from engine.computer import Level
from engine.pegging import peg_cards


class Topic(NamedTuple):
    name: str
    text: str
    # Four cards and a starter.
    hand: str = ""
    # Cards laid in turn, on one count.
    play: str = ""
    also_called: str = ""


_GLOSSARY = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
LESSONS, TOPICS = ([Topic(**entry) for entry in _GLOSSARY[part]] for part in ("lessons", "topics"))


def find_topics(typed: str) -> list[Topic]:
    """Best first: by name, by other names, and failing those by spelling."""
    words = " ".join(typed.lower().replace("-", " ").split())
    names = {topic.name.lower().replace("-", " "): topic for topic in TOPICS}
    found = [
        name
        for name, topic in names.items()
        if words in f"{name} {topic.also_called.lower().replace('-', ' ')}"
    ]
    if words:
        found.sort(key=lambda name: (name != words, words not in name, len(name)))
    return [names[name] for name in found or get_close_matches(words, names, cutoff=0.75)]


def topic_screen(topic: Topic, faces: Faces) -> Screen:
    return Screen(box=lines(f"### {topic.name}", topic.text, *_examples(topic, faces)))


def lesson_screen(page: int, faces: Faces) -> Screen:
    page = min(page, len(LESSONS) - 1)
    back = Button("Back", TurnLesson(max(0, page - 1)), enabled=page > 0)
    on = Button("Next", TurnLesson(page + 1), Style.GO, enabled=page + 1 < len(LESSONS))
    text = (
        f"**Your first game** · page {page + 1} of {len(LESSONS)}\n"
        "-# For any term, use `/cribbage rules topic`"
    )
    play = Button("Play a beginner", PlayComputer(Level.BEGINNER), Style.GO)
    return Screen(
        text, box=topic_screen(LESSONS[page], faces).box, rows=((back, on if on.enabled else play),)
    )


def _examples(topic: Topic, faces: Faces) -> Iterator[str]:
    if topic.hand:
        cards = parse_cards(topic.hand)
        yield from counted_out(cards[:4], cards[4], faces)
    pile = parse_cards(topic.play)
    for laid, card in enumerate(pile, 1):
        peg = peg_cards(pile[:laid])
        shown = sentence(show_cards([card], faces)) + ":" * (faces is IN_WORDS)
        yield f"{shown} {call_play(peg)}" + (f" **+{peg.points}**" if peg.points else "")
