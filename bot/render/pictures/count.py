"""A count taken apart: the hand again for each thing that scores in it, with those cards lit."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.pictures.cards import Look, card_height, face, named, spread
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.show import ShownHand, lay_shown
from bot.render.words import listed
from engine.cards import Card

# The widths of cards. A narrower one than the last could not be read.
_HAND, _WIDE, _NARROW = 84, 66, 54
_TOP, _HEADING, _GAP = card_height(_HAND) + 24, 46, 10
# Any more rows than this go in two columns, so that even the fifteen of a 29 fit on a phone.
_MOST_WIDE_ROWS = 6
_RIGHT = WIDTH - MARGIN


class Lit(NamedTuple):
    """One fifteen, pair, run, flush or nobs."""

    # Its cards, by their places in the hand. The starter's is the last.
    places: tuple[int, ...]
    points: int
    # As in `Fifteen`, and under that `5 + 10`.
    name: str
    detail: str = ""


class Kind(NamedTuple):
    # As in `Two fifteens`.
    name: str
    each: tuple[Lit, ...]


class LitHand(NamedTuple):
    hand: ShownHand
    starter: Card | None
    kinds: tuple[Kind, ...]


@dataclass(frozen=True, slots=True)
class CountPicture:
    counts: tuple[LitHand, ...]

    @property
    def alt(self) -> str:
        said = []
        for hand, starter, kinds in self.counts:
            cut = f", with the starter, {named((starter,))}" if starter else ""
            lit = f"Lit up in turn: {listed(kind.name.lower() for kind in kinds)}."
            said.append(f"{hand.name}, worth {hand.worth}: {named(hand.cards)}{cut}.")
            said.append(lit if kinds else "Nothing scores.")
        return " ".join(said)

    def png(self) -> bytes:
        wide = sum(len(kind.each) for count in self.counts for kind in count.kinds) <= _MOST_WIDE_ROWS
        heights = [_TOP + _height_of_rows(count, wide=wide) + 2 * _GAP for count in self.counts]
        felt, top = Felt(sum(heights)), 0
        for count, height in zip(self.counts, heights, strict=True):
            felt.fill(top, top + _TOP, Colour.SHADE)
            lay_shown(felt, count.hand, count.starter, top + 4, _HAND)
            below = top + _TOP + _GAP
            if not count.kinds:
                felt.write("Nothing scores", (WIDTH / 2, below + _HEADING / 2), 38, Colour.PALE, "middle")
            elif wide:
                _lay_one_column(felt, count, below)
            else:
                _lay_two_columns(felt, count, below)
            top += height
        return felt.png()


def _pitch(width: int) -> int:
    return card_height(width) + _GAP


def _narrow_height(kind: Kind) -> int:
    return _HEADING + (len(kind.each) + 1) // 2 * _pitch(_NARROW)


def _height_of_rows(count: LitHand, *, wide: bool) -> int:
    if not count.kinds:
        return _HEADING
    return sum(len(kind.each) * _pitch(_WIDE) if wide else _narrow_height(kind) for kind in count.kinds)


def _lay_one_column(felt: Felt, count: LitHand, top: int) -> None:
    for row, lit in enumerate(each for kind in count.kinds for each in kind.each):
        middle = top + (row + 0.5) * _pitch(_WIDE)
        left = _lay_lit(felt, count, lit, MARGIN, middle, _WIDE) + 20
        room = _RIGHT - 64 - left
        felt.write(lit.name, (left, middle - (18 if lit.detail else 0)), 36, room=room)
        if lit.detail:
            felt.write(lit.detail, (left, middle + 22), 28, Colour.PALE, room=room + 12)
        felt.write(f"+{lit.points}", (_RIGHT, middle), 46, Colour.GOLD, "right")


def _lay_two_columns(felt: Felt, count: LitHand, top: int) -> None:
    for kind in count.kinds:
        points = sum(lit.points for lit in kind.each)
        felt.write(f"{kind.name}: {points}", (MARGIN, top + _HEADING / 2), 32)
        for place, lit in enumerate(kind.each):
            row, column = divmod(place, 2)
            middle = top + _HEADING + (row + 0.5) * _pitch(_NARROW)
            end = _lay_lit(felt, count, lit, MARGIN + column * (WIDTH / 2 - 14), middle, _NARROW)
            felt.write(f"+{lit.points}", (end + 4, middle), 32, Colour.GOLD)
        top += _narrow_height(kind)


def _lay_lit(felt: Felt, count: LitHand, lit: Lit, left: float, middle: float, width: int) -> float:
    """Gives where the cards end."""
    cards = (*count.hand.cards, count.starter) if count.starter else count.hand.cards
    faces = [face(card, width, Look.LIT if at in lit.places else Look.UNLIT) for at, card in enumerate(cards)]
    return spread(felt, faces, left, middle - card_height(width) / 2, WIDTH, gap=width // 16)
