"""The board: a wooden one, with streets of 30 holes, skunk lines and two pegs a side."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from bot.render.pictures.drawing import lettering
from bot.render.pictures.felt import FINE, MARGIN, WIDTH, Colour, Felt, Piece, Point, as_piece
from engine.rules import Rules

STREET = 30
_WIDTH = WIDTH - 2 * MARGIN
# In pixels: across a side's track, between streets, between holes, and the extra after every fifth hole.
_TRACK, _GAP, _HOLE, _FIVE = 20, 24, 15, 10
_LENGTH = (STREET - 1) * _HOLE + (STREET // 5 - 1) * _FIVE
_LEFT = (_WIDTH - _LENGTH) // 2
_TOP = 28

_TRACKS = (Colour.RED_TRACK, Colour.BLUE_TRACK, Colour.ORANGE_TRACK)
_TRAILS = (Colour.RED_TRAIL, Colour.BLUE_TRAIL, Colour.ORANGE_TRAIL)
_PEGS = (Colour.RED_PEG, Colour.BLUE_PEG, Colour.ORANGE_PEG)
PEG_NAMES = ("red", "blue", "orange")
_PEG_BOX = 40

Box = tuple[int, int, int, int]


def board_height(rules: Rules) -> int:
    return _Layout.of(rules).height


# Each seat and the channel get the same board, at nearly the same moment.
@lru_cache(maxsize=32)
def drawn_board(rules: Rules, scores: tuple[int, ...], back_pegs: tuple[int, ...]) -> Piece:
    """Each side's track is coloured in as far as its front peg, so that the lead shows at a glance."""
    layout = _Layout.of(rules)
    felt = Felt(layout.height)
    felt.put(_blank(layout), MARGIN, 0)
    for side, score in enumerate(scores):
        trail = _trail(layout, side)
        for box in layout.travelled(side, score):
            felt.put(trail.part(box), MARGIN + box[0], box[1])
    for front in (False, True):
        for side, (score, back) in enumerate(zip(scores, back_pegs, strict=True)):
            hole = score if front else back if back < score else -1
            x, y = layout.hole(side, hole)
            felt.put(peg(side, front=front), MARGIN + x, y - _PEG_BOX // 2, "middle")
    return felt.whole()


@cache
def peg(side: int, *, front: bool = True) -> Piece:
    """Each side's has a shape of its own, for those who cannot tell the colours apart."""
    image = Image.new("RGBA", (_PEG_BOX * FINE,) * 2)
    draw = ImageDraw.Draw(image)
    centre = (_PEG_BOX * FINE // 2,) * 2
    size = 15 if front else 9
    for radius, colour in ((size, Colour.BROWN), (size - 1.5, Colour.WHITE), (size * 0.72, _PEGS[side])):
        if side == 0:
            draw.circle(centre, radius * FINE, colour)
        else:
            square = (*centre, 1.26 * radius * FINE)
            draw.regular_polygon(square, 4, rotation=0 if side == 1 else 45, fill=colour)
    return as_piece(image.reduce(FINE), Colour.BROWN)


@dataclass(frozen=True, slots=True)
class _Layout:
    """Streets run left to right and back again, so the tracks swap order at each turn."""

    sides: int
    target: int
    skunk_lines: tuple[int, ...]

    @staticmethod
    def of(rules: Rules) -> "_Layout":
        return _Layout(rules.sides, rules.target, rules.skunk_lines[:2])

    @property
    def streets(self) -> int:
        return self.target // STREET

    @property
    def pitch(self) -> int:
        return self.sides * _TRACK + _GAP

    @property
    def height(self) -> int:
        return _TOP + self.streets * self.pitch - _GAP + 16

    def street_top(self, street: int) -> int:
        return _TOP + street * self.pitch

    def track_y(self, side: int, street: int) -> float:
        lane = self.sides - 1 - side if street % 2 else side
        return self.street_top(street) + (lane + 0.5) * _TRACK

    def hole(self, side: int, number: int) -> Point:
        """Holes 0 and -1 are where the pegs start. The game hole is shared."""
        if number <= 0:
            return _LEFT - 32 + 28 * number, self.track_y(side, 0)
        if number >= self.target:
            return _LEFT - 46, self.street_top(self.streets - 1) + self.sides * _TRACK / 2
        street, step = divmod(number - 1, STREET)
        along = step * _HOLE + step // 5 * _FIVE
        return _LEFT + (_LENGTH - along if street % 2 else along), self.track_y(side, street)

    def turn_after(self, street: int) -> tuple[float, float, int]:
        """The centre of the turn at a street's end, and which way it bulges."""
        x, outwards = (_LEFT, -1) if street % 2 else (_LEFT + _LENGTH, 1)
        return x, self.street_top(street + 1) - _GAP / 2, outwards

    def travelled(self, side: int, score: int) -> Iterator[Box]:
        """Boxes that cover a side's track up to this score, and none of it beyond."""
        if score <= 0:
            return
        street, x = (min(score, self.target - 1) - 1) // STREET, round(self.hole(side, score)[0])
        top = self.street_top(street)
        # Every earlier street is whole, with the first half of the turn that leads to this one.
        yield 0, 0, _WIDTH, top
        left, right = (x, _WIDTH) if street % 2 else (0, x)
        yield left, top, right, top + self.sides * _TRACK


class _Pen:
    """Draws in the finished picture's pixels."""

    def __init__(self, layout: _Layout) -> None:
        self.image = Image.new("RGBA", (_WIDTH * FINE, layout.height * FINE))
        self.draw = ImageDraw.Draw(self.image)

    def line(self, start: Point, end: Point, colour: Colour, width: int) -> None:
        self.draw.line(_fine(*start, *end), colour, width * FINE)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.draw.circle(_fine(*centre), radius * FINE, colour)

    def turn(self, centre: Point, radius: float, rightwards: bool, colour: Colour) -> None:
        (x, y), outer = centre, radius + _TRACK / 2 - 1
        start, end = (-90, 90) if rightwards else (90, 270)
        box = _fine(x - outer, y - outer, x + outer, y + outer)
        self.draw.arc(box, start, end, colour, (_TRACK - 2) * FINE)

    def text(self, at: Point, text: str, anchor: str = "mm") -> None:
        self.draw.text((at[0] * FINE, at[1] * FINE), text, Colour.BROWN, lettering(19 * FINE), anchor=anchor)


def _fine(*pixels: float) -> list[float]:
    return [pixel * FINE for pixel in pixels]


@cache
def _blank(layout: _Layout) -> Piece:
    # Its corners are blended with the felt, so it needs no mask, which is slow to paste through.
    return Piece(as_piece(_draw_board(layout, _TRACKS)).image, None)


@cache
def _trail(layout: _Layout, side: int) -> Piece:
    """One side's whole track, coloured in."""
    pen = _Pen(layout)
    _draw_track(pen, layout, side, Colour.WHITE)
    return Piece(as_piece(_draw_board(layout, _TRAILS)).image, as_piece(pen.image.reduce(FINE)).mask)


def _draw_board(layout: _Layout, tracks: tuple[Colour, ...]) -> Image.Image:
    pen = _Pen(layout)
    pen.draw.rounded_rectangle((0, 0, pen.image.width - 1, pen.image.height - 1), 18 * FINE, Colour.WOOD)
    for side in range(layout.sides):
        _draw_track(pen, layout, side, tracks[side])
        for number in range(-1, layout.target):
            pen.dot(layout.hole(side, number), 3, Colour.BROWN)
    for radius, colour in ((19, Colour.BROWN), (17, Colour.LIT), (4, Colour.BROWN)):
        pen.dot(layout.hole(0, layout.target), radius, colour)
    for number in range(10, layout.target, 10):
        pen.text((layout.hole(0, number)[0], layout.street_top((number - 1) // STREET) - 11), str(number))
    for line, name in zip(layout.skunk_lines, ("SKUNK", "2× SKUNK"), strict=False):
        x, middle, outwards = layout.turn_after(line // STREET - 1)
        end = x + outwards * (layout.pitch - _GAP / 2 + 4)
        pen.line((x + outwards * 6, middle), (end, middle), Colour.BROWN, 4)
        pen.text((x, middle + 1), name, "rm" if outwards > 0 else "lm")
    return pen.image.reduce(FINE)


def _draw_track(pen: _Pen, layout: _Layout, side: int, colour: Colour) -> None:
    for street in range(layout.streets):
        last, y = street == layout.streets - 1, layout.track_y(side, street)
        start = _LEFT - (74 if street == 0 else 12 if last else 0)
        pen.line((start, y), (_LEFT + _LENGTH, y), colour, _TRACK - 2)
        if not last:
            x, centre, outwards = layout.turn_after(street)
            pen.turn((x, centre), centre - y, outwards > 0, colour)
