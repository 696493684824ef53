"""A duel's two games side by side: the result, and any one deal. The host is on the left."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.render.pictures.cards import Look, card_height, face, lay_hand, named, spread
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.honour import as_sentences, plate
from bot.render.words import signed
from engine.cards import Card, Cards, without

_MIDDLE = WIDTH // 2
_COLUMN = 328
_LEFTS = (MARGIN, WIDTH - MARGIN - _COLUMN)
_HEADLINE, _DETAIL, _MARGINS, _CAPTION, _ROW, _FOOTER = 108, 68, 148, 60, 48, 76
# How far a bar may reach to either side of its zero.
_REACH = 92
_DEALT, _KEPT = 84, 72
_POINTS_ROW = 40


class Contender(NamedTuple):
    name: str
    # None if they did not finish.
    margin: int | None
    won: bool


class Gain(NamedTuple):
    """What one player gained on the expert in one deal."""

    # None if they stopped in it.
    points: int | None
    better: bool = False


@dataclass(frozen=True, slots=True)
class DuelPicture:
    headline: str
    detail: str
    sides: tuple[Contender, ...]
    # By deal, and then by side. None if that game did not reach it.
    gains: tuple[tuple[Gain | None, ...], ...]
    footer: str

    @property
    def alt(self) -> str:
        margins = (
            f"{name} has no margin" if margin is None else f"{name}'s margin is {signed(margin)}"
            for name, margin, _ in self.sides
        )
        deals = "Under each is a bar for what they gained in each deal" if self.gains else ""
        return as_sentences(f"{self.headline} {self.detail}".strip(), *margins, deals)

    def png(self) -> bytes:
        return _result_png(self)


# Cached, so that a worker thread can draw it just before the event loop sends it.
@lru_cache(maxsize=16)
def _result_png(duel: DuelPicture) -> bytes:
    margins = _HEADLINE + (_DETAIL if duel.detail else 0) + 8
    rows = margins + _MARGINS + (_CAPTION if duel.gains else 0)
    footer = rows + len(duel.gains) * _ROW + 20
    felt = Felt(footer + (_FOOTER if duel.footer else 0))
    felt.write(duel.headline, (_MIDDLE, _HEADLINE * 0.6), 76, Colour.GOLD, "middle")
    if duel.detail:
        felt.write(duel.detail, (_MIDDLE, _HEADLINE + _DETAIL * 0.4), 56, Colour.WHITE, "middle")
    for left, side in zip(_LEFTS, duel.sides, strict=True):
        ground, ink = (Colour.GOLD, Colour.SHADE) if side.won else (Colour.SHADE, Colour.WHITE)
        middle = left + _COLUMN / 2
        felt.put(plate(_COLUMN, _MARGINS, ground), left, margins)
        felt.write(side.name, (middle, margins + 36), 38, ink, "middle", _COLUMN - 20)
        figure, size = ("no margin", 36) if side.margin is None else (signed(side.margin), 76)
        felt.write(figure, (middle, margins + 100), size, ink, "middle")
    if duel.gains:
        felt.write("Gained on the expert, deal by deal", (_MIDDLE, rows - 26), 28, Colour.PALE, "middle")
    widest = max((abs(gain.points or 0) for deal in duel.gains for gain in deal if gain), default=0)
    for number, deal in enumerate(duel.gains):
        _lay_gains(felt, number + 1, deal, rows + number * _ROW, _REACH / max(widest, 10))
    if duel.footer:
        felt.fill(footer, footer + _FOOTER, Colour.SHADE)
        felt.write(duel.footer, (_MIDDLE, footer + _FOOTER / 2), 36, Colour.WHITE, "middle")
    return felt.png()


def _lay_gains(felt: Felt, number: int, deal: tuple[Gain | None, ...], top: int, scale: float) -> None:
    """The figures flank the deal's number, and the better one is on a plate. The bars are outside them."""
    ground, middle = Colour.SHADE if number % 2 else Colour.FELT, top + _ROW // 2
    felt.put(plate(WIDTH - 2 * MARGIN, _ROW, ground), MARGIN, top)
    felt.write(str(number), (_MIDDLE, middle), 26, Colour.PALE, "middle")
    for outwards, gain in zip((-1, 1), deal, strict=True):
        if gain is None:
            continue
        figure, zero = _MIDDLE + outwards * 84, _MIDDLE + outwards * 234
        if gain.points is None:
            felt.write("stopped", (figure + outwards * 8, middle), 26, Colour.PALE, "middle")
            continue
        if gain.better:
            felt.put(plate(92, _ROW - 8, Colour.GOLD, ground), figure, top + 4, "middle")
        ink = Colour.SHADE if gain.better else Colour.WHITE
        felt.write(signed(gain.points), (figure, middle), 34, ink, "middle")
        left, right = sorted((zero, zero + round(gain.points * scale)))
        felt.fill(
            middle - 10, middle + 10, Colour.WHITE if gain.points > 0 else Colour.RED_TRAIL, left, right
        )
        felt.fill(top, top + _ROW, Colour.DIM, zero - 1, zero + 1)


class PlayedDeal(NamedTuple):
    name: str
    # Empty if they did not play it.
    thrown: Cards = ()
    # Each with its label.
    points: tuple[tuple[str, int], ...] = ()
    gain: Gain = Gain(None)


@dataclass(frozen=True, slots=True)
class DuelDealPicture:
    title: str
    crib: str
    dealt: Cards
    starter: Card | None
    sides: tuple[PlayedDeal, ...]

    @property
    def alt(self) -> str:
        kept = (
            f"{side.name} kept {named(without(self.dealt, side.thrown))}"
            for side in self.sides
            if side.thrown
        )
        return as_sentences(f"{self.title}, side by side", *kept)

    def png(self) -> bytes:
        return _deal_png(self)


@lru_cache(maxsize=16)
def _deal_png(deal: DuelDealPicture) -> bytes:
    columns = 84 + card_height(_DEALT) + 20
    points = 68 + 2 * (card_height(_KEPT) + 10)
    height = points + max(len(side.points) for side in deal.sides) * _POINTS_ROW + 92
    felt = Felt(columns + height + MARGIN)
    used = felt.write(deal.title, (MARGIN, 44), 48, Colour.GOLD)
    felt.write(deal.crib, (MARGIN + used + 16, 48), 30, Colour.PALE)
    lay_hand(felt, deal.dealt, None, MARGIN, 84, _DEALT)
    if deal.starter:
        felt.write("Starter", (WIDTH - MARGIN + 2, 60), 26, Colour.PALE, "right")
        felt.put(face(deal.starter, _DEALT, Look.MARKED), WIDTH - MARGIN, 84, "right")
    for left, side in zip(_LEFTS, deal.sides, strict=True):
        middle = left + _COLUMN / 2
        felt.put(plate(_COLUMN, height, Colour.SHADE), left, columns)
        felt.write(side.name, (middle, columns + 34), 38, Colour.WHITE, "middle", _COLUMN - 20)
        if side.thrown:
            _lay_cards(felt, without(deal.dealt, side.thrown), side.thrown, left + 12, columns + 68)
            _lay_points(felt, side, left + 12, columns + points)
        else:
            felt.write("Nothing to show", (middle, columns + height / 2), 30, Colour.PALE, "middle")
    return felt.png()


def _lay_cards(felt: Felt, kept: Cards, thrown: Cards, left: int, top: int) -> None:
    room, below = _COLUMN - 24, top + card_height(_KEPT) + 10
    spread(felt, [face(card, _KEPT) for card in kept], left, top, room)
    felt.write("Threw", (left + 4, below + card_height(_KEPT) / 2), 30, Colour.PALE)
    spread(felt, [face(card, _KEPT, Look.DIM) for card in thrown], left + 155, below, room - 155)


def _lay_points(felt: Felt, side: PlayedDeal, left: int, top: int) -> None:
    room = _COLUMN - 24
    for row, (label, points) in enumerate(side.points):
        y = top + (row + 0.5) * _POINTS_ROW
        felt.write(label, (left + 4, y), 30, Colour.PALE)
        felt.write(str(points), (left + room - 4, y), 32, Colour.WHITE, "right")
    below = top + len(side.points) * _POINTS_ROW + 12
    ground, ink = (Colour.GOLD, Colour.SHADE) if side.gain.better else (Colour.FELT, Colour.WHITE)
    felt.put(plate(room, 68, ground, Colour.SHADE), left, below)
    figure = "Stopped" if side.gain.points is None else signed(side.gain.points)
    felt.write(figure, (left + room / 2, below + 34), 48, ink, "middle")
