"""Card faces, drawn to be read at the size of an emoji on either theme."""

from functools import cache

from PIL import Image, ImageDraw

from bot.render.pictures.drawing import lettering, symbols
from bot.render.pictures.png import as_png
from bot.render.words import SUIT_NAMES, SUIT_SIGNS, rank_label
from engine.cards import Card

SIZE = 128


def face_name(card: Card) -> str:
    """The emoji's name, which is also what a screen reader says and a notification shows."""
    return f"{rank_label(card.rank)}_{SUIT_NAMES[card.suit]}"


@cache
def face_png(card: Card) -> bytes:
    # Drawn at twice the size, then reduced, for smooth edges.
    image = Image.new("RGBA", (2 * SIZE, 2 * SIZE))
    draw = ImageDraw.Draw(image)
    ink = "#d01020" if card.suit in "DH" else "#14141a"
    draw.rounded_rectangle((14, 0, 241, 255), radius=30, fill="white", outline="#7d828c", width=7)
    label = rank_label(card.rank)
    draw.text((30, 138), label, ink, lettering(166 if len(label) == 1 else 156), anchor="ls")
    sign, font = SUIT_SIGNS[card.suit], symbols(168)
    _, _, right, bottom = font.getbbox(sign)
    draw.text((232 - right, 244 - bottom), sign, ink, font)
    return as_png(image.reduce(2))
