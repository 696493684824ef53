"""The card for a champion, a night's winner or a day's daily, and the cup and plates that others borrow."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures.felt import FINE, MARGIN, WIDTH, Colour, Felt, Piece, as_piece

_OCCASION, _CUP, _HEADLINE, _DETAIL, _BAND, _FIGURES, _FOOTER = 84, 190, 108, 64, 72, 144, 76


class Figure(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class HonourPicture:
    """Its parts, from the top. All but the first two may be left out."""

    occasion: str
    headline: str
    detail: str = ""
    has_cup: bool = False
    # On a gold band.
    acclaim: str = ""
    figures: tuple[Figure, ...] = ()
    footer: str = ""

    @property
    def alt(self) -> str:
        figures = ", ".join(" ".join(figure) for figure in self.figures)
        said = (self.occasion, f"{self.headline} {self.detail}".strip(), self.acclaim, figures, self.footer)
        return as_sentences(*said)

    def png(self) -> bytes:
        return _png(self)


# Cached, so that a worker thread can draw it just before the event loop sends it.
@lru_cache(maxsize=16)
def _png(card: HonourPicture) -> bytes:
    headline = _OCCASION + (_CUP if card.has_cup else 0)
    band = headline + _HEADLINE + (_DETAIL if card.detail else 0) + 20
    figures = band + (_BAND if card.acclaim else 0)
    footer = figures + (_FIGURES if card.figures else 0)
    bottom = footer + (_FOOTER if card.footer else 0)
    felt, middle = Felt(bottom), WIDTH / 2
    felt.write(card.occasion, (middle, _OCCASION * 0.58), 38, Colour.PALE, "middle")
    if card.has_cup:
        felt.put(cup(_CUP - 10), middle, _OCCASION + 8, "middle")
    felt.write(card.headline, (middle, headline + _HEADLINE / 2), 92, Colour.GOLD, "middle")
    if card.detail:
        felt.write(card.detail, (middle, headline + _HEADLINE + _DETAIL * 0.4), 50, Colour.WHITE, "middle")
    if card.acclaim:
        felt.fill(band, figures, Colour.GOLD)
        felt.write(card.acclaim, (middle, band + _BAND / 2), 46, Colour.SHADE, "middle")
    felt.fill(figures, bottom, Colour.SHADE)
    for place, figure in enumerate(card.figures):
        room = (WIDTH - MARGIN) / len(card.figures)
        x = MARGIN / 2 + (place + 0.5) * room
        felt.write(figure.value, (x, figures + 52), 60, Colour.WHITE, "middle", room - 12)
        felt.write(figure.label, (x, figures + 106), 28, Colour.PALE, "middle", room - 4)
    if card.footer:
        felt.write(card.footer, (middle, footer + _FOOTER / 2), 34, Colour.WHITE, "middle")
    return felt.png()


def as_sentences(*parts: str) -> str:
    """For alt text."""
    return " ".join(part if part.endswith((".", "!")) else f"{part}." for part in parts if part)


@cache
def cup(height: int, on: Colour = Colour.FELT) -> Piece:
    """Drawn on a grid of 110 by 100."""
    unit = height * FINE / 100
    image = Image.new("RGBA", (round(110 * unit), height * FINE))
    draw = ImageDraw.Draw(image)

    def box(*edges: float) -> list[int]:
        return [round(edge * unit) for edge in edges]

    for left in (6, 68):
        draw.ellipse(box(left, 9, left + 36, 47), outline=Colour.WOOD, width=round(6 * unit))
    draw.rectangle(box(50, 58, 60, 80), Colour.WOOD)
    draw.pieslice(box(38, 73, 72, 97), 180, 360, Colour.GOLD)
    draw.rounded_rectangle(box(30, 85, 80, 99), 3 * unit, Colour.GOLD)
    draw.pieslice(box(25, -52, 85, 64), 0, 180, Colour.GOLD)
    draw.rounded_rectangle(box(21, 0, 89, 8), 4 * unit, Colour.GOLD)
    # The diamond from the back of the cards.
    draw.polygon(box(55, 16, 66, 32, 55, 48, 44, 32), on)
    return as_piece(image.reduce(FINE), on)


@lru_cache(maxsize=64)
def plate(width: int, height: int, colour: Colour, on: Colour = Colour.FELT) -> Piece:
    """A rounded ground for some words."""
    image = Image.new("RGBA", (width * FINE, height * FINE))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, image.height - 1), 9 * FINE, colour)
    return as_piece(image.reduce(FINE), on)
