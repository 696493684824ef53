"""The board: a wooden one, with streets of 30 holes, skunk lines and two pegs a side."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import Self

from PIL import Image, ImageDraw

from bot.model.scene import Scene
from bot.render.names import told_apart
from bot.render.pictures.drawing import as_png, lettering
from engine.rules import Rules

STREET = 30
WIDTH = 920
# In pixels: across a side's track, between streets, between holes, and the extra after every fifth hole.
_TRACK, _GAP, _HOLE, _FIVE = 28, 34, 21, 14
_LENGTH = (STREET - 1) * _HOLE + (STREET // 5 - 1) * _FIVE
_LEFT = (WIDTH - _LENGTH) // 2
_TOP = 40
# Drawn this many times too large, then reduced, for smooth edges.
_FINE = 2

_INK, _EDGE = "#3b2410", "#6b4220"
_TRACKS = ("#f0bba6", "#b9cfe0", "#f5dd9a")
_PEGS = ("#e0202e", "#1673d6", "#ff9a0a")
_PEG_NAMES = ("red", "blue", "orange")
_PEG_BOX = 44

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class BoardPicture:
    rules: Rules
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    # By side. They are in the alt text, and are not drawn.
    names: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene) -> Self:
        view, players = scene.view, scene.setup.players
        names, sides = told_apart(players), view.rules.sides
        by_side = (" and ".join(names[player] for player in players[side::sides]) for side in range(sides))
        return cls(view.rules, view.scores, view.back_pegs, tuple(by_side))

    @property
    def alt(self) -> str:
        sides = zip(self.names, _PEG_NAMES, self.scores, strict=False)
        pegs = " ".join(f"{name}, in {colour}, on {score}." for name, colour, score in sides)
        return f"Cribbage board, to {self.rules.target}. {pegs}"

    def png(self) -> bytes:
        return _png(self.rules, self.scores, self.back_pegs)


# The table and each seat's panel ask for the same board in turn.
@lru_cache(maxsize=128)
def _png(rules: Rules, scores: tuple[int, ...], back_pegs: tuple[int, ...]) -> bytes:
    layout = _Layout(rules.sides, rules.target, rules.skunk_lines[:2])
    blank, pegs = _sprites(layout)
    image = blank.copy()
    for front in (False, True):
        for side, (score, back) in enumerate(zip(scores, back_pegs, strict=True)):
            hole = score if front else back if back < score else -1
            x, y = layout.hole(side, hole)
            sprite, mask = pegs[side, front]
            image.paste(sprite, (round(x) - _PEG_BOX // 2, round(y) - _PEG_BOX // 2), mask)
    return as_png(image)


@dataclass(frozen=True, slots=True)
class _Layout:
    """Streets run left to right and back again, so the tracks swap order at each turn."""

    sides: int
    target: int
    skunk_lines: tuple[int, ...]

    @property
    def streets(self) -> int:
        return self.target // STREET

    @property
    def pitch(self) -> int:
        return self.sides * _TRACK + _GAP

    @property
    def height(self) -> int:
        return _TOP + self.streets * self.pitch - _GAP + 22

    def street_top(self, street: int) -> int:
        return _TOP + street * self.pitch

    def track_y(self, side: int, street: int) -> float:
        lane = self.sides - 1 - side if street % 2 else side
        return self.street_top(street) + (lane + 0.5) * _TRACK

    def hole(self, side: int, number: int) -> Point:
        """Holes 0 and -1 are where the pegs start. The game hole is shared."""
        if number <= 0:
            return _LEFT - 40 + 32 * number, self.track_y(side, 0)
        if number >= self.target:
            return _LEFT - 58, self.street_top(self.streets - 1) + self.sides * _TRACK / 2
        street, step = divmod(number - 1, STREET)
        along = step * _HOLE + step // 5 * _FIVE
        return _LEFT + (_LENGTH - along if street % 2 else along), self.track_y(side, street)


@cache
def _sprites(layout: _Layout) -> tuple[Image.Image, dict[tuple[int, bool], tuple[Image.Image, Image.Image]]]:
    """The empty board and the pegs in one palette, which makes a picture quick to compose and to pack."""
    blank = _draw_blank(layout)
    pegs = {(side, front): _draw_peg(side, front) for side in range(layout.sides) for front in (False, True)}
    sample = blank.copy()
    for number, peg in enumerate(pegs.values()):
        sample.paste(peg.resize((150, 150)), (150 * number, 0))
    palette = sample.quantize(128, Image.Quantize.MAXCOVERAGE)

    def matched(image: Image.Image) -> Image.Image:
        return image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)

    def solid(peg: Image.Image) -> Image.Image:
        return peg.getchannel("A").convert("1", dither=Image.Dither.NONE)

    return matched(blank), {key: (matched(peg), solid(peg)) for key, peg in pegs.items()}


def _draw_peg(side: int, front: bool) -> Image.Image:
    image = Image.new("RGBA", (_PEG_BOX * _FINE,) * 2)
    draw = ImageDraw.Draw(image)
    centre = (_PEG_BOX * _FINE // 2,) * 2
    size = 17 if front else 11
    for radius, colour in ((size, _INK), (size - 2, "white"), (size - (5 if front else 3), _PEGS[side])):
        if side == 0:
            draw.circle(centre, radius * _FINE, colour)
        else:
            square = (*centre, 1.26 * radius * _FINE)
            draw.regular_polygon(square, 4, rotation=0 if side == 1 else 45, fill=colour)
    return image.reduce(_FINE)


class _Pen:
    """Draws in the finished picture's pixels."""

    def __init__(self, image: Image.Image) -> None:
        self.draw = ImageDraw.Draw(image)

    def line(self, start: Point, end: Point, colour: str, width: int) -> None:
        self.draw.line(_fine(*start, *end), colour, width * _FINE)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self.draw.circle(_fine(*centre), radius * _FINE, colour)

    def turn(self, centre: Point, radius: float, rightwards: bool, colour: str) -> None:
        (x, y), outer = centre, radius + _TRACK / 2 - 1
        start, end = (-90, 90) if rightwards else (90, 270)
        box = _fine(x - outer, y - outer, x + outer, y + outer)
        self.draw.arc(box, start, end, colour, (_TRACK - 2) * _FINE)

    def text(self, at: Point, text: str, anchor: str = "mm") -> None:
        self.draw.text((at[0] * _FINE, at[1] * _FINE), text, _INK, lettering(24 * _FINE), anchor=anchor)


def _fine(*pixels: float) -> list[float]:
    return [pixel * _FINE for pixel in pixels]


def _draw_blank(layout: _Layout) -> Image.Image:
    image = Image.new("RGB", (WIDTH * _FINE, layout.height * _FINE), "#d6a565")
    pen = _Pen(image)
    grain = Random(0)
    for _ in range(layout.height // 2):
        x, y = grain.uniform(-300, WIDTH), grain.randrange(layout.height)
        pen.line((x, y), (x + grain.uniform(200, 700), y), grain.choice(("#cb9756", "#deb075")), 2)
    pen.draw.rectangle((0, 0, image.width - 1, image.height - 1), outline=_EDGE, width=5 * _FINE)
    for street in range(layout.streets):
        _draw_street(pen, layout, street)
    for side in range(layout.sides):
        for number in range(-1, layout.target):
            pen.dot(layout.hole(side, number), 4.5, _INK)
    for radius, colour in ((24, _EDGE), (21, "#fbe9b8"), (6, _INK)):
        pen.dot(layout.hole(0, layout.target), radius, colour)
    for number in range(10, layout.target, 10):
        pen.text((layout.hole(0, number)[0], layout.street_top((number - 1) // STREET) - 15), str(number))
    for line, name in zip(layout.skunk_lines, ("SKUNK", "DOUBLE SKUNK"), strict=False):
        x, middle, outwards = _turn_after(layout, line // STREET - 1)
        pen.line((x + outwards * 8, middle), (x + outwards * (layout.pitch - _GAP / 2 + 5), middle), _INK, 5)
        pen.text((x, middle + 1), name, "rm" if outwards > 0 else "lm")
    return image.reduce(_FINE)


def _turn_after(layout: _Layout, street: int) -> tuple[float, float, int]:
    """The centre of the turn at a street's end, and which way it bulges."""
    x, outwards = (_LEFT, -1) if street % 2 else (_LEFT + _LENGTH, 1)
    return x, layout.street_top(street + 1) - _GAP / 2, outwards


def _draw_street(pen: _Pen, layout: _Layout, street: int) -> None:
    last = street == layout.streets - 1
    start = _LEFT - (90 if street == 0 else 16 if last else 0)
    for side in range(layout.sides):
        y = layout.track_y(side, street)
        pen.line((start, y), (_LEFT + _LENGTH, y), _TRACKS[side], _TRACK - 2)
        if not last:
            x, centre, outwards = _turn_after(layout, street)
            pen.turn((x, centre), centre - y, outwards > 0, _TRACKS[side])
    top = layout.street_top(street)
    for five in range(1, STREET // 5):
        x = _LEFT + five * (5 * _HOLE + _FIVE) - (_HOLE + _FIVE) / 2
        pen.line((x, top + 1), (x, top + layout.sides * _TRACK - 1), _EDGE, 1)
