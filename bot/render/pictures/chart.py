"""Simple charts, drawn large enough to be read on a phone."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.pictures.drawing import lettering
from bot.render.pictures.png import as_png

WIDTH = 920
PAPER, INK, FAINT, LINE, MARK = "#fbf3e2", "#3b2410", "#dfd0b2", "#1673d6", "#d01020"

Box = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class LineChart:
    """`values` are evenly spaced. Ticks and marks are (index, label); levels are (value, label)."""

    title: str
    values: tuple[float, ...]
    levels: tuple[tuple[float, str], ...]
    ticks: tuple[tuple[int, str], ...] = ()
    marks: tuple[tuple[int, str], ...] = ()

    def draw(self, pen: ImageDraw.ImageDraw, box: Box) -> None:
        left, top, right, bottom = _frame(pen, box, self.title)
        low, high = self.levels[0][0], self.levels[-1][0]

        def at(index: int, value: float) -> tuple[float, float]:
            across = index / max(1, len(self.values) - 1)
            return left + across * (right - left), bottom - (value - low) / (high - low) * (bottom - top)

        for value, label in self.levels:
            y = at(0, value)[1]
            pen.line((left, y, right, y), FAINT, 3)
            pen.text((left - 14, y), label, INK, lettering(28), anchor="rm")
        for index, label in self.ticks:
            x = at(index, low)[0]
            pen.line((x, top, x, bottom), FAINT, 2)
            pen.text((x, bottom + 12), label, INK, lettering(28), anchor="mt")
        points = [at(*each) for each in enumerate(self.values)]
        pen.line(points, LINE, 7, joint="curve")
        for index, label in self.marks:
            pen.circle(points[index], 21, MARK, "white", 3)
            pen.text(points[index], label, "white", lettering(28), anchor="mm")


@dataclass(frozen=True, slots=True)
class ChartPicture:
    panels: tuple[LineChart, ...]
    alt: str
    panel_height: int = 440

    def png(self) -> bytes:
        return _png(self)

    def draw(self) -> Image.Image:
        image = Image.new("RGB", (WIDTH, self.panel_height * len(self.panels)), PAPER)
        for number, panel in enumerate(self.panels):
            top = number * self.panel_height
            panel.draw(ImageDraw.Draw(image), (0, top, WIDTH, top + self.panel_height))
        return image


# Cached, so that a worker thread can draw a chart just before the event loop sends it.
@lru_cache(maxsize=16)
def _png(chart: ChartPicture) -> bytes:
    return as_png(chart.draw())


def _frame(pen: ImageDraw.ImageDraw, box: Box, title: str) -> Box:
    """Write the title, and give the part of the box that is left for the plot."""
    left, top, right, bottom = box
    pen.text((left + 24, top + 16), title, INK, lettering(34))
    return left + 110, top + 90, right - 40, bottom - 56
