"""A position that the coach asks about: as its player saw it, its buttons, and the verdict on an answer."""

from collections.abc import Iterator
from dataclasses import replace

from bot.model.player import Player
from bot.model.scene import Scene
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.render.coach.reasons import GRADES, price
from bot.render.controls import CardsTap, choosing_rows, play_rows
from bot.render.game.voice import Voice
from bot.render.parts import either, only_spoken, ornament
from bot.render.screen import Row, lines
from bot.render.spoken.story import holding, told
from bot.render.words import show_cards
from engine.cards import Cards
from engine.coach.marks import Grade, Mark
from engine.rules import STANDARD
from engine.views import SeatView


def position(view: SeatView, scene: Scene | None = None) -> Iterator[str]:
    """With no `scene`, the opponent is not named."""
    rules, deal = view.table.rules, view.table.deal
    if scene is None:
        nobody = Setup(Terms(rules), (Player("Opponent"),) * rules.seats, Venue("", 0))
        scene = Scene(0, nobody, view.table, "")
    voice = Voice(replace(scene, view=view.table), view.seat)
    yield voice.scores()
    if rules.target != STANDARD.target:
        yield f"The game is to {rules.target}."
    yield either(voice.crib_and_starter(deal), f"It is {voice.whose(deal.dealer, 'your')} crib.")
    if view.thrown:
        yield f"You threw {show_cards(view.thrown)}."
    yield either(lines(*voice.play(deal)), lines(*told(voice, deal)))
    if deal.starter:
        yield either(f"**Count {deal.count}**", f"The count is {deal.count}.")


def to_choose(view: SeatView, scene: Scene | None = None) -> Iterator[str]:
    """The hand is on the buttons, and so is written out only to be read aloud."""
    yield from position(view, scene)
    yield only_spoken(lines(*holding(view)))


def held(view: SeatView) -> str:
    return f"You held {show_cards(view.hand)}."


def choice_rows(view: SeatView, picked: Cards, taps: tuple[CardsTap, CardsTap]) -> tuple[Row, ...]:
    """`taps` are for picking a card to throw, and for the answer."""
    if view.playable:
        return play_rows(view, lambda card: taps[1]((card,)))
    label = f"Throw to {'your' if view.own_crib else 'their'} crib"
    return choosing_rows(view.hand, tuple(card for card in picked if card in view.hand), label, taps)


def verdict(mark: Mark) -> str:
    if mark.sound:
        return (
            f"{ornament('✅')}**Right!**"
            if mark.grade is Grade.BEST
            else f"{ornament('✅')}**Close enough!**"
        )
    return f"{ornament('❌')}{choosing(mark)} is **{GRADES[mark.grade]}**, costing {price(mark)}."


def choosing(mark: Mark) -> str:
    return f"{'Throwing' if mark.is_throw else 'Playing'} {show_cards(mark.chosen.cards)}"
