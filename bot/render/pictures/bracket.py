"""Up to three rounds of a knockout, drawn large enough to be read on a phone."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.pictures.chart import FAINT, INK, PAPER
from bot.render.pictures.drawing import as_png, draws_rightly, lettering

WIDTH = 960
MOST_ROUNDS = 3
_MARGIN, _GUTTER, _PADDING, _SEED = 14, 26, 10, 40
_HEADING, _LINE, _GAP = 64, 50, 16
_NAME_SIZE, _SMALL_SIZE = 35, 27
# A long name is drawn smaller, down to what a phone can still show.
_NAME_SIZES = (_NAME_SIZE, 32, 29, 26)
_WON, _LOST, _EDGE = "#ffd970", "#75624c", "#8a6a3f"


@dataclass(frozen=True, slots=True)
class BracketLine:
    """One player's half of a match. With no name, the place is not yet filled, or is a bye."""

    name: str = ""
    seed: int = 0
    # Drawn at the right-hand end of the line.
    note: str = ""
    won: bool | None = None


@dataclass(frozen=True, slots=True)
class BracketColumn:
    title: str
    matches: tuple[tuple[BracketLine, BracketLine], ...]


@dataclass(frozen=True, slots=True)
class BracketPicture:
    columns: tuple[BracketColumn, ...]
    caption: str
    alt: str
    # Seeds are drawn only if they were earned in qualifying, and not given by lot.
    seeded: bool

    def png(self) -> bytes:
        return _png(self)

    def draw(self) -> Image.Image:
        tall = len(self.columns[0].matches) * (2 * _LINE + _GAP)
        wide = _column_width(len(self.columns))
        width = 2 * _MARGIN + len(self.columns) * (wide + _GUTTER) - _GUTTER
        image = Image.new("RGB", (width, _HEADING + tall + _MARGIN), PAPER)
        pen = ImageDraw.Draw(image)
        for number, column in enumerate(self.columns):
            left, step = _MARGIN + number * (wide + _GUTTER), tall / len(column.matches)
            pen.text(
                (left + wide / 2, _HEADING / 2 + 4), column.title, INK, lettering(_NAME_SIZE), anchor="mm"
            )
            for at, (upper, lower) in enumerate(column.matches):
                middle = _HEADING + (at + 0.5) * step
                if number:
                    _draw_fork(pen, left, middle, step / 4)
                self._draw_line(pen, upper, left, middle - _LINE, wide)
                self._draw_line(pen, lower, left, middle, wide)
        pen.text(
            (width - _MARGIN, image.height - _MARGIN), self.caption, INK, lettering(_NAME_SIZE), anchor="rs"
        )
        return image

    def _draw_line(
        self, pen: ImageDraw.ImageDraw, line: BracketLine, left: float, top: float, wide: int
    ) -> None:
        fill = {True: _WON, False: FAINT, None: "white"}[line.won]
        ink, middle = _LOST if line.won is False else INK, top + _LINE / 2
        pen.rectangle((left, top, left + wide, top + _LINE), fill, _EDGE, 2)
        start, end = left + _PADDING, left + wide - _PADDING
        if line.seed and self.seeded:
            pen.text((start + 15, middle), str(line.seed), _LOST, lettering(_SMALL_SIZE), anchor="mm")
            start += _SEED
        if line.note:
            pen.text((end, middle), line.note, ink, lettering(_NAME_SIZE), anchor="rm")
            end -= lettering(_NAME_SIZE).getlength(line.note) + _PADDING
        if line.name:
            name, size = line.name, _size_to_fit(line.name, end - start)
            pen.text((start, middle), name, ink, lettering(size), anchor="lm")
            if line.won is False:
                # Struck out, so that colour is not the only sign.
                pen.line((start, middle + 2, start + lettering(size).getlength(name), middle + 2), ink, 2)


# Cached, so that a worker thread can draw a bracket just before the event loop sends it.
@lru_cache(maxsize=16)
def _png(picture: BracketPicture) -> bytes:
    return as_png(picture.draw())


def _draw_fork(pen: ImageDraw.ImageDraw, left: float, middle: float, reach: float) -> None:
    """The lines that join two matches to the one that they feed."""
    stem = left - _GUTTER / 2
    ends = (middle - reach, middle + reach)
    pen.line(
        [(left - _GUTTER, ends[0]), (stem, ends[0]), (stem, ends[1]), (left - _GUTTER, ends[1])], _EDGE, 3
    )
    pen.line((stem, middle, left, middle), _EDGE, 3)


def can_draw(name: str, *, seeded: bool) -> bool:
    """Whether every bracket can show the whole name rightly. Part of one could be taken for someone else."""
    widest_note = lettering(_NAME_SIZE).getlength("0") + _PADDING
    room = _column_width(MOST_ROUNDS) - 2 * _PADDING - widest_note - (_SEED if seeded else 0)
    return draws_rightly(name) and lettering(_NAME_SIZES[-1]).getlength(name) <= room


def _column_width(columns: int) -> int:
    return (WIDTH - 2 * _MARGIN + _GUTTER) // max(2, columns) - _GUTTER


def _size_to_fit(name: str, room: float) -> int:
    return next((size for size in _NAME_SIZES if lettering(size).getlength(name) <= room), _NAME_SIZES[-1])
