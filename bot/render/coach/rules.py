"""The pages of `/cribbage rules`."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from bot.buttons.coach import TurnLesson
from bot.buttons.help import PlayComputer
from bot.buttons.learn import LearnToThrow
from bot.render.coach.advice import counted_out
from bot.render.coach.show_me import show_me_cards
from bot.render.game.calls import call_play
from bot.render.parts import only_spoken
from bot.render.screen import Button, Row, Screen, Style, lines, some_rows
from bot.render.words import as_text, sentence, show_cards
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
