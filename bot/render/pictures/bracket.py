"""Up to three rounds of a knockout, drawn large enough to be read on a phone.

Three columns would leave no room for a name and a score, so the third round lies in the second's gaps.
"""

from dataclasses import dataclass
from functools import lru_cache

from bot.render.pictures.drawing import lettering
from bot.render.pictures.felt import WIDTH, Colour, Felt
from bot.render.pictures.honour import cup, plate

MOST_ROUNDS = 3
_EDGE, _WIDE, _GUTTER = 16, 304, 24
_PADDING, _SEED, _SCORE = 10, 34, 54
_HEADING, _LINE, _PITCH, _CHAMPION, _CAPTION = 60, 42, 102, 132, 56
# The second round's matches stand this much further apart, and the third's lower, to let its title in.
_APART = 20
_SMALLEST = 26
# The ground and the ink, by whether the match was won.
_COLOURS = {
    True: (Colour.GOLD, Colour.SHADE),
    False: (Colour.SHADE, Colour.PALE),
    None: (Colour.WHITE, Colour.BLACK),
}


@dataclass(frozen=True, slots=True)
class BracketLine:
    """One player's half of a match. With no name, the place is not yet filled, or is a bye."""

    name: str = ""
    seed: int = 0
    # At the right-hand end of the line: their points, or in a longer match their games.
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
    # As in `Ann is the champion`.
    champion: str = ""

    def png(self) -> bytes:
        return _png(self)


# Cached, so that a worker thread can draw a bracket just before the event loop sends it.
@lru_cache(maxsize=16)
def _png(bracket: BracketPicture) -> bytes:
    top = (_CHAMPION if bracket.champion else 0) + _HEADING
    matches = len(bracket.columns[0].matches)
    # Only the tallest is packed tight, so that a phone need not shrink it.
    tall = matches * (_PITCH if matches > 4 else _PITCH + 24)
    felt = Felt(top + tall + 12 + (_CAPTION if bracket.caption else 0))
    if bracket.champion:
        felt.fill(0, _CHAMPION, Colour.SHADE)
        felt.put(cup(92, Colour.SHADE), 24, 20)
        felt.write(bracket.champion, (144, _CHAMPION / 2), 56, Colour.GOLD, room=WIDTH - 168)
    lefts = {
        1: [(WIDTH - _WIDE) // 2],
        2: [_EDGE, WIDTH - _EDGE - _WIDE],
        3: [_EDGE, _EDGE + _WIDE + _GUTTER, WIDTH - _EDGE - _WIDE],
    }[len(bracket.columns)]
    feeders: list[int] = []
    for number, (left, column) in enumerate(zip(lefts, bracket.columns, strict=True)):
        middles = [top + round((at + 0.5) * tall / len(column.matches)) for at in range(len(column.matches))]
        if number == 1 and len(lefts) == MOST_ROUNDS:
            middles = [middle + (_APART if at % 2 else -_APART) for at, middle in enumerate(middles)]
        if number == 2:
            middles = [middle + _APART // 2 for middle in middles]
        else:
            felt.write(column.title, (left + _WIDE / 2, top - 24), 30, Colour.PALE, "middle")
        for at, (middle, (upper, lower)) in enumerate(zip(middles, column.matches, strict=True)):
            if number == 1:
                _join(felt, lefts[0] + _WIDE, feeders[2 * at : 2 * at + 2], left, middle)
            elif number == 2:
                _join_between(felt, feeders[2 * at : 2 * at + 2], left, middle)
                felt.write(column.title, (left + _WIDE / 2, middle - _LINE - 18), 28, Colour.PALE, "middle")
            _lay_line(felt, upper, left, middle - _LINE - 1, seeded=bracket.seeded)
            _lay_line(felt, lower, left, middle + 1, seeded=bracket.seeded)
        feeders = middles
    if bracket.caption:
        felt.write(bracket.caption, (WIDTH / 2, top + tall + 4 + _CAPTION / 2), 30, Colour.PALE, "middle")
    return felt.png()


def _lay_line(felt: Felt, line: BracketLine, left: int, top: int, *, seeded: bool) -> None:
    ground, ink = _COLOURS[line.won if line.name else False]
    start, middle = left + _PADDING, top + _LINE / 2
    felt.put(plate(_WIDE, _LINE, ground), left, top)
    if line.seed and seeded:
        felt.write(str(line.seed), (start + _SEED / 2 - 4, middle), _SMALLEST, ink, "middle")
        start += _SEED
    if line.note:
        felt.write(line.note, (left + _WIDE - _PADDING, middle), 30, ink, "right")
    if line.name:
        felt.write(line.name, (start, middle), 30, ink, room=_room_for_name(seeded=seeded))


def _join(felt: Felt, start: int, feeders: list[int], end: int, middle: int) -> None:
    """The lines from two matches to the one on their right that they feed."""
    stem = (start + end) // 2
    for y in feeders:
        felt.fill(y - 1, y + 2, Colour.DIM, start, stem)
    felt.fill(feeders[0] - 1, feeders[1] + 2, Colour.DIM, stem - 1, stem + 2)
    felt.fill(middle - 1, middle + 2, Colour.DIM, stem, end)


def _join_between(felt: Felt, feeders: list[int], end: int, middle: int) -> None:
    """The same, to one that lies between them."""
    stem = end - _GUTTER
    felt.fill(feeders[0] + _LINE + 1, feeders[1] - _LINE - 1, Colour.DIM, stem - 1, stem + 2)
    felt.fill(middle - 1, middle + 2, Colour.DIM, stem, end)


def has_room_for(name: str, *, seeded: bool) -> bool:
    """For the whole name, since part of one could be taken for someone else."""
    return lettering(_SMALLEST).getlength(name) <= _room_for_name(seeded=seeded)


def _room_for_name(*, seeded: bool) -> int:
    return _WIDE - 2 * _PADDING - _SCORE - (_SEED if seeded else 0)
