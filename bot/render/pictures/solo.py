"""Solitaire and squares."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.pictures.cards import Look, card_height, face, named, spread
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.show import ShownHand, lay_shown
from engine.cards import Card, Cards

_BAR, _PROMPT = 132, 64
# The widths of cards.
_SHOWN, _HAND, _SQUARE = 84, 132, 100
_RIGHT = WIDTH - MARGIN


class ScoreBar(NamedTuple):
    """The top of each picture: the score, on its way to the one that wins."""

    # As in `Deal 2 of 6`.
    heading: str
    score: int
    target: int

    @property
    def alt(self) -> str:
        return f"{self.heading}: {self.score} scored, and {self.target} wins."

    def lay(self, felt: Felt, right: int = _RIGHT) -> None:
        used = felt.write(str(self.score), (MARGIN, 50), 76, Colour.GOLD)
        felt.write(f"of {self.target} to win", (MARGIN + used + 10, 62), 30, Colour.PALE)
        felt.write(self.heading, (right, 60), 34, align="right", room=right - MARGIN - used - 190)
        reached = MARGIN + (right - MARGIN) * min(self.score, self.target) // self.target
        felt.fill(98, 114, Colour.SHADE, MARGIN, right)
        felt.fill(98, 114, Colour.GOLD, MARGIN, reached)


@dataclass(frozen=True, slots=True)
class SolitairePicture:
    bar: ScoreBar
    # What has just been counted, each with its starter.
    shown: tuple[tuple[ShownHand, Card | None], ...]
    # The six to throw from, until the game is over.
    hand: Cards = ()

    @property
    def alt(self) -> str:
        said = [self.bar.alt]
        for hand, starter in self.shown:
            cut = f", with the starter, {named((starter,))}" if starter else ""
            said.append(f"{hand.name}, worth {hand.worth}: {named(hand.cards)}{cut}.")
        if self.hand:
            said.append(f"Pick two for your crib, from {named(self.hand)}.")
        return " ".join(said)

    def png(self) -> bytes:
        pitch = card_height(_SHOWN) + 16
        prompt = _BAR + len(self.shown) * pitch + 10
        height = prompt + (_PROMPT + card_height(_HAND) + 20 if self.hand else 0)
        felt = Felt(height)
        self.bar.lay(felt)
        for row, (hand, starter) in enumerate(self.shown):
            lay_shown(felt, hand, starter, _BAR + row * pitch, _SHOWN)
        if self.hand:
            felt.fill(prompt, height, Colour.SHADE)
            felt.write("Pick two for your crib", (MARGIN, prompt + _PROMPT / 2), 38, Colour.GOLD)
            spread(felt, [face(card, _HAND) for card in self.hand], MARGIN, prompt + _PROMPT, _RIGHT - MARGIN)
        return felt.png()


@dataclass(frozen=True, slots=True)
class NextSquarePicture:
    """The card to place. The grid is the buttons below."""

    bar: ScoreBar
    card: Card

    @property
    def alt(self) -> str:
        return f"{self.bar.alt} Place the {named((self.card,))}."

    def png(self) -> bytes:
        height = card_height(_HAND) + 2 * MARGIN
        felt, right = Felt(height), _RIGHT - _HAND - MARGIN
        self.bar.lay(felt, right)
        felt.put(face(self.card, _HAND, Look.MARKED), _RIGHT, MARGIN, "right")
        felt.write("Place this card", (right, (_BAR + height) / 2 - 10), 44, Colour.GOLD, "right")
        return felt.png()


@dataclass(frozen=True, slots=True)
class SquaresPicture:
    """The full grid, with each hand's worth at its end."""

    bar: ScoreBar
    rows: tuple[Cards, ...]
    starter: Card
    # The rows', and then the columns'.
    points: tuple[int, ...]

    @property
    def alt(self) -> str:
        side = len(self.rows)
        rows = (f"Row {at + 1}, worth {self.points[at]}: {named(row)}." for at, row in enumerate(self.rows))
        columns = f"The columns are worth {', '.join(map(str, self.points[side:]))}."
        return " ".join([self.bar.alt, *rows, columns, f"Starter: {named((self.starter,))}."])

    def png(self) -> bytes:
        side, across, down = len(self.rows), _SQUARE + 10, card_height(_SQUARE) + 10
        felt = Felt(_BAR + side * down + 76)
        self.bar.lay(felt)
        for at, row in enumerate(self.rows):
            spread(felt, [face(card, _SQUARE) for card in row], MARGIN, _BAR + at * down, WIDTH, gap=10)
        ends = [(MARGIN + side * across + 36, _BAR + (at + 0.5) * down - 5) for at in range(side)]
        feet = [(MARGIN + (at + 0.5) * across - 5, _BAR + side * down + 30) for at in range(side)]
        for points, place in zip(self.points, [*ends, *feet], strict=True):
            felt.write(str(points), place, 54, Colour.GOLD if points else Colour.PALE, "middle")
        top = _BAR + 1.5 * down
        felt.put(face(self.starter, _SQUARE, Look.MARKED), _RIGHT, top, "right")
        felt.write("Starter", (_RIGHT - _SQUARE / 2, top + down + 14), 26, Colour.PALE, "middle")
        return felt.png()
