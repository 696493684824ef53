"""The show: each hand with the starter and its total, under the pegs that it has moved."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.pictures.cards import back, card_height, face, lay_hand, named, spread
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.scoreboard import Scoreboard
from engine.cards import Card, Cards

_BANNER = 84
_LABEL_WIDTH = 196


class ShownHand(NamedTuple):
    # As in `Your hand`.
    name: str
    cards: Cards
    # None while it waits to be claimed, under muggins.
    worth: int | None
    # What a hand that players tell stories of is called.
    acclaim: str = ""


@dataclass(frozen=True, slots=True)
class ShowPicture:
    scoreboard: Scoreboard
    starter: Card
    hands: tuple[ShownHand, ...]
    # How many are still face down.
    to_come: int = 0

    @property
    def alt(self) -> str:
        said = [f"The show. Starter: {named((self.starter,))}."]
        for name, cards, worth, _ in self.hands:
            said.append(f"{name}: {named(cards)}, {'to be counted' if worth is None else f'worth {worth}'}.")
        return " ".join([*said, self.scoreboard.alt])

    def png(self) -> bytes:
        rows = len(self.hands) + self.to_come
        width = 84 if rows <= 3 else 72
        pitch, top = card_height(width) + 16, self.scoreboard.height + 10
        acclaim = max(self.hands, key=lambda hand: hand.worth or 0).acclaim
        bottom = top + rows * pitch + 10
        felt = Felt(bottom + (_BANNER if acclaim else 0))
        self.scoreboard.lay(felt, 0)
        for row, hand in enumerate(self.hands):
            lay_shown(felt, hand, self.starter, top + row * pitch, width)
        for row in range(len(self.hands), rows):
            spread(felt, [back(width)] * 4, MARGIN, top + row * pitch + 8, 2 * width)
        if acclaim:
            felt.fill(bottom, bottom + _BANNER, Colour.GOLD)
            felt.write(acclaim, (WIDTH / 2, bottom + _BANNER / 2), 48, Colour.SHADE, "middle")
        return felt.png()


@dataclass(frozen=True, slots=True)
class UncountedPicture:
    name: str
    cards: Cards
    starter: Card

    @property
    def alt(self) -> str:
        return f"{self.name}: {named(self.cards)}. Starter: {named((self.starter,))}."

    def png(self) -> bytes:
        width, top = 120, 84
        felt = Felt(top + card_height(width) + 60)
        felt.write(f"{self.name}: how many?", (WIDTH / 2, top / 2), 42, Colour.GOLD, "middle")
        pitch, starter_at = width + 8, WIDTH - MARGIN - width
        spread(felt, [face(card, width) for card in self.cards], MARGIN, top, len(self.cards) * pitch - 8)
        felt.put(face(self.starter, width), starter_at, top)
        under = top + card_height(width) + 28
        felt.write("Starter", (starter_at + width / 2, under), 26, Colour.PALE, "middle")
        return felt.png()


def lay_shown(felt: Felt, hand: ShownHand, starter: Card | None, top: int, width: int) -> None:
    """A row, 16 higher than its cards, with the hand's name and worth at the right."""
    pitch, right = card_height(width) + 16, WIDTH - MARGIN
    if hand.acclaim or hand.worth is None:
        felt.fill(top, top + pitch, Colour.SHADE)
    lay_hand(felt, hand.cards, starter, MARGIN, top + 8, width)
    felt.write(hand.name, (right, top + pitch * 0.22), 28, Colour.PALE, "right", room=_LABEL_WIDTH)
    figure = "?" if hand.worth is None else str(hand.worth)
    ink = Colour.PALE if hand.worth == 0 else Colour.GOLD
    felt.write(figure, (right, top + pitch * 0.66), round(pitch * 0.56), ink, "right")
