"""Lists that may be too long for one message. One that fits is drawn with no sign of paging."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.buttons.codec import Tap
from bot.render.finish import fits
from bot.render.screen import Button, Row, Screen, lines

_T = TypeVar("_T")

# Gives the tap that turns to a page. The first is 0.
PageTap = Callable[[int], Tap]

# Room for the line that says which page it is.
_FOOTER = 30


def paged(items: Sequence[_T], draw: Callable[[Sequence[_T]], Screen], number: int, turn: PageTap) -> Screen:
    """A page of a private list, or its last if the list has shrunk since the button was sent."""
    pages = _split(items, draw)
    number = min(number, len(pages) - 1)
    return as_page(draw(pages[number]), number, len(pages), turn)


def first_page(items: Sequence[_T], draw: Callable[[Sequence[_T]], Screen], more: Tap) -> Screen:
    """The start of a public list. No reader may turn it for everyone, so answer `more` privately."""
    shown = _split(items, draw)[0]
    if len(shown) == len(items):
        return draw(items)
    return _with_footer(draw(shown), f"*…and {len(items) - len(shown)} more*", (Button("More", more),))


def as_page(screen: Screen, number: int, pages: int, turn: PageTap) -> Screen:
    """For a list that is split already."""
    if pages == 1:
        return screen
    back = Button("Previous", turn(max(0, number - 1)), enabled=number > 0)
    on = Button("Next", turn(number + 1), enabled=number + 1 < pages)
    return _with_footer(screen, f"*Page {number + 1} of {pages}*", (back, on))


def _with_footer(screen: Screen, footer: str, row: Row) -> Screen:
    rows = (row, *screen.rows)
    if screen.box:
        return replace(screen, box=lines(screen.box, footer), rows=rows)
    return replace(screen, text=lines(screen.text, footer), rows=rows)


def _split(items: Sequence[_T], draw: Callable[[Sequence[_T]], Screen]) -> list[Sequence[_T]]:
    if not items or fits(draw(items)):
        return [items]

    def too_many(count: int) -> bool:
        return not fits(draw(items[:count]), spare=_FOOTER, spare_rows=1)

    pages = []
    while items:
        # The search starts at two items, so that a page always takes one, even if that is too long.
        count = bisect_left(range(len(items) + 1), True, lo=2, key=too_many) - 1
        pages.append(items[:count])
        items = items[count:]
    return pages
