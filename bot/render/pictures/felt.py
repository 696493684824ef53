"""The green cloth that a game's pictures are laid out on.

Most moves draw three pictures. So each piece is drawn once, in one fixed palette, and a picture is only
pasted together, which also makes it quick to pack and small to send.
"""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple, cast

from PIL import Image, ImageColor, ImageDraw

from bot.render.pictures.drawing import lettering
from bot.render.pictures.png import palette_png

# A phone shows it at about 300 points, so no lettering should be under 26 pixels.
WIDTH = 720
MARGIN = 24
# Pieces are drawn this many times too large, then reduced, for smooth edges.
FINE = 3


class Colour(StrEnum):
    FELT = "#18603f"
    SHADE = "#0f452e"
    WHITE = "#ffffff"
    PALE = "#bfdccb"
    GOLD = "#ffd45e"
    # Cards.
    BLACK = "#14141a"
    RED = "#d01020"
    DIM = "#9db5a7"
    LIT = "#fff3c4"
    BACK = "#274b9b"
    # The board.
    WOOD = "#dcae70"
    BROWN = "#3b2410"
    RED_TRACK = "#f3d2bd"
    BLUE_TRACK = "#d3dde0"
    ORANGE_TRACK = "#f6e3ae"
    RED_TRAIL = "#ee7d72"
    BLUE_TRAIL = "#6fa9e6"
    ORANGE_TRAIL = "#f9b83f"
    RED_PEG = "#e0202e"
    BLUE_PEG = "#1673d6"
    ORANGE_PEG = "#ff8a00"


_C = Colour
_TRACKS = (_C.RED_TRACK, _C.BLUE_TRACK, _C.ORANGE_TRACK, _C.RED_TRAIL, _C.BLUE_TRAIL, _C.ORANGE_TRAIL)
# The colours that meet at an edge, and so need the shades between them.
_EDGES = (
    *((cloth, ink) for cloth in (_C.FELT, _C.SHADE) for ink in (_C.WHITE, _C.PALE, _C.GOLD, _C.WOOD)),
    *((paper, ink) for paper in (_C.WHITE, _C.DIM, _C.LIT) for ink in (_C.BLACK, _C.RED, _C.SHADE)),
    *((_C.WHITE, each) for each in (_C.BACK, _C.GOLD, _C.BROWN, _C.RED_PEG, _C.BLUE_PEG, _C.ORANGE_PEG)),
    *((track, each) for track in _TRACKS for each in (_C.BROWN, _C.WOOD)),
    (_C.WOOD, _C.BROWN),
    (_C.FELT, _C.SHADE),
)
_SHADES = 5
# A pixel is pasted if at least an eighth of it is covered.
_COVERED = [0] * 32 + [255] * 224
# How far a letter such as f may reach past the end of its word, in pixels.
_OVERHANG = 6

Point = tuple[float, float]


@cache
def _palette_bytes() -> bytes:
    """The named colours come first, in order."""
    colours = [ImageColor.getrgb(colour) for colour in Colour]
    for one, other in _EDGES:
        ends = list(zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True))
        for step in range(1, _SHADES + 1):
            red, green, blue = (start + (end - start) * step // (_SHADES + 1) for start, end in ends)
            colours.append((red, green, blue))
    return bytes(part for colour in colours for part in colour)


@cache
def _palette() -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(_palette_bytes())
    return palette


_INDEXES = {colour: index for index, colour in enumerate(Colour)}
_COLOURS = dict(enumerate(Colour))


class Piece(NamedTuple):
    """Something that is ready to be pasted."""

    image: Image.Image
    # None if it is a whole rectangle.
    mask: Image.Image | None

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height

    def part(self, box: tuple[int, int, int, int]) -> "Piece":
        return Piece(self.image.crop(box), self.mask and self.mask.crop(box))


def as_piece(drawn: Image.Image, on: Colour = Colour.FELT) -> Piece:
    """`drawn` is RGBA. Its soft edges are blended with the colour that it will lie `on`."""
    flat = Image.new("RGB", drawn.size, on)
    flat.paste(drawn, mask=drawn)
    mask = drawn.getchannel("A").point(_COVERED, "1")
    return Piece(flat.quantize(palette=_palette(), dither=Image.Dither.NONE), mask)


@cache
def _shades(ink: Colour, on: Colour) -> bytes:
    """For each share of a pixel that the ink covers, from 0 to 255: its place in the palette."""
    ramp = Image.new("RGBA", (256, 1), ink)
    ramp.putalpha(Image.frombytes("L", ramp.size, bytes(range(256))))
    return as_piece(ramp, on).image.tobytes()


# Setting type is slow, and a name comes in many phrases, so each word is set once.
@lru_cache(maxsize=2048)
def _word(word: str, size: int) -> Image.Image:
    """How much of each pixel it covers."""
    font = lettering(size)
    cover = Image.new("L", (round(font.getlength(word)) + 2 * _OVERHANG, round(size * 1.3)))
    ImageDraw.Draw(cover).text((_OVERHANG, size), word, 255, font, anchor="ls")
    return cover


def _set(text: str, size: int) -> list[Image.Image]:
    return [_word(word, size) for word in re.split("( )", text)]


def _length(text: str, size: int) -> int:
    return sum(word.width - 2 * _OVERHANG for word in _set(text, size))


@lru_cache(maxsize=256)
def _phrase(text: str, size: int, ink: Colour, on: Colour, room: int) -> Piece:
    """Too many for the room are first set smaller. Then the longest word, which is a name, is cut short."""
    while _length(text, size) > room and size > 26:
        size -= 2
    while _length(text, size) > room and (shorter := _cut_short(text)) != text:
        text = shorter
    cover, left = Image.new("L", (_length(text, size) + 2, round(size * 1.3))), 1
    for word in _set(text, size):
        cover.paste(255, (left - _OVERHANG, 0), word)
        left += word.width - 2 * _OVERHANG
    image = Image.frombytes("P", cover.size, cover.tobytes().translate(_shades(ink, on)))
    return Piece(image, cover.point(_COVERED, "1"))


def _cut_short(text: str) -> str:
    longest = max(re.findall(r"[^ '…]+…?", text), key=len)
    if len(longest) > 4:
        return text.replace(longest, f"{longest[:-2]}…", 1)
    return f"{text[:-2]}…" if len(text) > 2 else text


class Felt:
    """A picture that is being put together. Things go by their top, and by their left, middle or right."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("P", (WIDTH, height), _INDEXES[Colour.FELT])

    def fill(self, top: int, bottom: int, colour: Colour, left: int = 0, right: int = WIDTH) -> None:
        self._image.paste(_INDEXES[colour], (left, top, right, bottom))

    def put(self, piece: Piece, x: float, top: float, align: str = "left") -> None:
        left = x - {"left": 0, "middle": piece.width / 2, "right": piece.width}[align]
        self._image.paste(piece.image, (round(left), round(top)), piece.mask)

    def write(
        self,
        text: str,
        at: Point,
        size: int,
        ink: Colour = Colour.WHITE,
        align: str = "left",
        room: float = WIDTH - 2 * MARGIN,
    ) -> int:
        """`at` is level with the middle of the letters. Gives the width that they take."""
        x, y = at
        index = self._image.getpixel((min(round(x), WIDTH - 1), round(y)))
        piece = _phrase(text, size, ink, _COLOURS.get(cast(int, index), Colour.FELT), round(room))
        self.put(piece, x, y - piece.height / 2, align)
        return piece.width

    def png(self) -> bytes:
        return palette_png(self._image, _palette_bytes())

    def whole(self) -> Piece:
        """To be pasted into other pictures."""
        return Piece(self._image, None)
