"""Playing cards for the felt. A card can be read from its left edge alone, so they may overlap."""

from collections.abc import Collection
from enum import Enum
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.render.pictures.drawing import lettering, symbols
from bot.render.pictures.felt import FINE, Colour, Felt, Piece, as_piece
from bot.render.words import SUIT_SIGNS, card_name, listed, rank_label
from engine.cards import Card, Cards


class Look(Enum):
    """The colours of a card's paper and of its edge."""

    PLAIN = Colour.WHITE, Colour.SHADE
    # The starter, or the card that has just been laid.
    MARKED = Colour.WHITE, Colour.GOLD
    # It is one of those that score.
    LIT = Colour.LIT, Colour.GOLD
    # It cannot be played.
    DIM = Colour.DIM, Colour.SHADE
    # It plays no part, beside others that are lit.
    UNLIT = Colour.SHADE, Colour.SHADE


def card_height(width: int) -> int:
    return round(width * 1.38)


def _blank(width: int, paper: Colour | None, edge: Colour, thickness: float) -> Image.Image:
    image = Image.new("RGBA", (width * FINE, card_height(width) * FINE))
    box, radius = (0, 0, image.width - 1, image.height - 1), image.width // 9
    ImageDraw.Draw(image).rounded_rectangle(box, radius, paper, edge, round(thickness * FINE))
    return image


@lru_cache(maxsize=512)
def face(card: Card, width: int, look: Look = Look.PLAIN) -> Piece:
    paper, edge = look.value
    image = _blank(width, paper, edge, width / 18 if edge is Colour.GOLD else 2)
    draw, unit = ImageDraw.Draw(image), image.width / 100
    ink = Colour.RED if card.suit in ("D", "H") else Colour.BLACK
    if look is Look.UNLIT:
        ink = Colour.DIM
    draw.text((9 * unit, 46 * unit), rank_label(card.rank), ink, lettering(round(48 * unit)), anchor="ls")
    for size, (x, y) in ((29, (23, 64)), (66, (65, 102))):
        sign, font = SUIT_SIGNS[card.suit], symbols(round(size * unit))
        left, top, right, bottom = font.getbbox(sign)
        draw.text((x * unit - (left + right) / 2, y * unit - (top + bottom) / 2), sign, ink, font)
    return as_piece(image.reduce(FINE))


@cache
def back(width: int) -> Piece:
    image = _blank(width, Colour.BACK, Colour.WHITE, max(2, width / 22))
    centre = image.width / 2, image.height / 2
    draw = ImageDraw.Draw(image)
    for share, colour in ((0.26, Colour.WHITE), (0.21, Colour.BACK), (0.1, Colour.WHITE)):
        draw.regular_polygon((*centre, share * image.width), 4, rotation=45, fill=colour)
    return as_piece(image.reduce(FINE))


@cache
def space(width: int) -> Piece:
    """Where a card has yet to be laid."""
    return as_piece(_blank(width, Colour.SHADE, Colour.SHADE, 1).reduce(FINE))


def spread(felt: Felt, pieces: list[Piece], left: float, top: float, room: float, gap: int = 8) -> float:
    """Lay cards side by side, overlapping if there is not the room. Gives where the last one ends."""
    if not pieces:
        return left
    width = pieces[0].width
    step = min(width + gap, (room - width) / max(1, len(pieces) - 1))
    for place, piece in enumerate(pieces):
        felt.put(piece, left + place * step, top)
    return left + (len(pieces) - 1) * step + width


def lay_hand(
    felt: Felt,
    cards: Cards,
    starter: Card | None,
    left: float,
    top: float,
    width: int,
    lit: Collection[Card] | None = None,
) -> None:
    """A hand, and its starter a little apart. If some cards are `lit`, the rest are dimmed."""

    def piece(card: Card, otherwise: Look) -> Piece:
        if lit is None:
            return face(card, width, otherwise)
        return face(card, width, Look.LIT if card in lit else Look.DIM)

    end = spread(felt, [piece(card, Look.PLAIN) for card in cards], left, top, 10 * width, gap=6)
    if starter:
        felt.put(piece(starter, Look.MARKED), end + width // 4, top)


def named(cards: Cards) -> str:
    """For alt text."""
    return listed(map(card_name, cards))
