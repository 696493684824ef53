"""A player's card, and the podium of a leaderboard."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures.cards import card_height, lay_hand, named
from bot.render.pictures.felt import FINE, MARGIN, WIDTH, Colour, Felt, Piece, as_piece
from bot.render.words import ordinal
from engine.cards import Cards

_INNER = WIDTH - 2 * MARGIN
_RIGHT = WIDTH - MARGIN
_GAP, _PADDING = 16, 18
_HEADING, _BAND, _BAR, _TILE, _CHART, _FOOTER = 104, 64, 92, 116, 184, 76
_CARD = 84
# A longer note does not go beside its heading, but under it.
_SHORT_NOTE, _SUBHEADING = 12, 44


class WinsAndLosses(NamedTuple):
    against: str
    wins: int
    losses: int


class Tile(NamedTuple):
    caption: str
    figure: str
    # What led up to the figure, oldest first.
    trend: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class CardPicture:
    name: str
    kind: str
    records: tuple[WinsAndLosses, ...]
    tiles: tuple[Tile, ...]
    # The best hand's worth, and its cards with the starter last.
    best: tuple[int, Cards] = (0, ())
    # The share of hands that scored 0, 1, 2 and so on: the player's, and everyone's. The last is "or more".
    hands: tuple[float, ...] = ()
    all_hands: tuple[float, ...] = ()
    # On a gold band at the top.
    acclaim: str = ""

    @property
    def alt(self) -> str:
        worth, cards = self.best
        said = (
            self.acclaim,
            f"{self.name}, {self.kind}",
            *(f"Against {each.against}: won {each.wins}, lost {each.losses}" for each in self.records),
            *(f"{tile.caption}: {tile.figure}" + _since(tile.trend) for tile in self.tiles),
            f"Best hand: {worth}, from {named(cards)}" if cards else "",
            "A chart of hands by score, beside all players'" if self.hands else "",
        )
        return " ".join(f"{part}." for part in said if part)

    def png(self) -> bytes:
        worth, cards = self.best
        heading = _BAND if self.acclaim else 0
        records = heading + _HEADING + (_SUBHEADING if len(self.kind) > _SHORT_NOTE else 0)
        tiles = records + len(self.records) * _BAR
        hand = tiles + (len(self.tiles) + 1) // 2 * (_TILE + _GAP)
        chart = hand + (card_height(_CARD) + _GAP if cards else 0)
        felt = Felt(chart + (_CHART + _GAP if self.hands else 0) + MARGIN - _GAP)
        if self.acclaim:
            felt.fill(0, _BAND, Colour.GOLD)
            felt.write(self.acclaim, (WIDTH / 2, _BAND / 2), 40, Colour.SHADE, "middle")
        _lay_heading(felt, heading, self.name, self.kind)
        for number, record in enumerate(self.records):
            _lay_record(felt, records + number * _BAR, record)
        for number in range(0, len(self.tiles), 2):
            _lay_tiles(felt, tiles + number // 2 * (_TILE + _GAP), self.tiles[number : number + 2])
        if cards:
            lay_hand(felt, cards[:-1], cards[-1], MARGIN, hand, _CARD)
            felt.write("Best hand", (_RIGHT, hand + 18), 28, Colour.PALE, "right")
            felt.write(str(worth), (_RIGHT, hand + 76), 68, Colour.GOLD, "right")
        if self.hands:
            _lay_hands(felt, chart, self.hands, self.all_hands)
        return felt.png()


def _since(trend: tuple[float, ...]) -> str:
    return f", from {trend[0]:.0f}" if len(trend) > 1 else ""


def _lay_heading(felt: Felt, top: int, title: str, note: str) -> None:
    used = 0
    if len(note) > _SHORT_NOTE:
        felt.write(note, (MARGIN, top + _HEADING + 8), 30, Colour.PALE)
    elif note:
        used = felt.write(note, (_RIGHT, top + 64), 30, Colour.PALE, "right")
    felt.write(title, (MARGIN, top + 54), 64, Colour.GOLD, room=_INNER - used - _GAP)


def _lay_record(felt: Felt, top: int, record: WinsAndLosses) -> None:
    """Its bar is gold as far as the share of games that were won."""
    figures = f"won {record.wins}, lost {record.losses}"
    used = felt.write(figures, (_RIGHT, top + 18), 34, align="right")
    felt.write(f"Against {record.against}", (MARGIN, top + 19), 30, Colour.PALE, room=_INNER - used - _GAP)
    felt.put(_slab(_INNER, 26, Colour.SHADE), MARGIN, top + 46)
    if record.wins:
        won = max(26, _INNER * record.wins // (record.wins + record.losses))
        felt.put(_slab(won, 26, Colour.GOLD), MARGIN, top + 46)


def _lay_tiles(felt: Felt, top: int, tiles: tuple[Tile, ...]) -> None:
    width = (_INNER + _GAP) // len(tiles) - _GAP
    for number, tile in enumerate(tiles):
        left, room = MARGIN + number * (width + _GAP), width - 2 * _PADDING
        felt.put(_slab(width, _TILE, Colour.SHADE), left, top)
        felt.write(tile.caption, (left + _PADDING, top + 26), 28, Colour.PALE, room=room)
        room -= felt.write(tile.figure, (left + _PADDING, top + 76), 54, room=room) + _GAP
        if len(tile.trend) > 1 and room > 60:
            line = _line(tile.trend, (room, 54))
            felt.put(line, left + width - _PADDING, top + 50, "right")


def _lay_hands(felt: Felt, top: int, mine: tuple[float, ...], everyone: tuple[float, ...]) -> None:
    left, step, most = MARGIN + _PADDING, (_INNER - 2 * _PADDING) / len(mine), max(*mine, *everyone)
    tallest, floor = 90, top + _CHART - 42
    felt.put(_slab(_INNER, _CHART, Colour.SHADE), MARGIN, top)
    felt.write("Hands by score", (left, top + 26), 28, Colour.PALE)
    felt.write("— all players", (_RIGHT - _PADDING, top + 26), 26, Colour.WHITE, "right")
    for points, share in enumerate(mine):
        middle = round(left + (points + 0.5) * step)
        felt.fill(floor - round(share / most * tallest) - 2, floor, Colour.GOLD, middle - 12, middle + 12)
        level = floor - round(everyone[points] / most * tallest) - 2
        felt.fill(level - 2, level + 2, Colour.WHITE, middle - 16, middle + 16)
        if points % 2 == 0:
            label = f"{points}+" if points == len(mine) - 1 else str(points)
            felt.write(label, (middle, floor + 20), 26, Colour.PALE, "middle")


class Placed(NamedTuple):
    place: int
    name: str
    figure: str
    # Under the figure, as in `in 12 games`.
    note: str = ""


_STEP_WIDTH = (_INNER - 2 * _GAP) // 3
# For first, second and third place.
_STEP_HEIGHTS = (228, 190, 152)
_FLOOR = _HEADING + 60 + _STEP_HEIGHTS[0]


@dataclass(frozen=True, slots=True)
class PodiumPicture:
    title: str
    period: str
    # Up to three, the leader first. Those who tie stand equally high.
    placed: tuple[Placed, ...]
    footer: str = ""
    # The leader's hand, with the starter last, on a board of hands.
    hand: Cards = ()

    @property
    def alt(self) -> str:
        said = (
            ", ".join(filter(None, (self.title, self.period))),
            *(
                f"{ordinal(each.place)}: {each.name}, {each.figure} {each.note}".strip()
                for each in self.placed
            ),
            "" if self.placed else "An empty podium",
            f"The best hand is {named(self.hand)}" if self.hand else "",
            self.footer,
        )
        return " ".join(f"{part}." for part in said if part)

    def png(self) -> bytes:
        footer = _FLOOR + (card_height(_CARD) + _GAP if self.hand else 0) + MARGIN
        felt = Felt(footer + (_FOOTER if self.footer else 0))
        _lay_heading(felt, 0, self.title, self.period)
        # The leader stands in the middle.
        for number, column in enumerate((1, 0, 2)):
            left = MARGIN + column * (_STEP_WIDTH + _GAP)
            if number < len(self.placed):
                _lay_step(felt, left, self.placed[number])
            else:
                height = _STEP_HEIGHTS[number]
                felt.put(_slab(_STEP_WIDTH, height, Colour.SHADE), left, _FLOOR - height)
                felt.write("?", (left + _STEP_WIDTH / 2, _FLOOR - height / 2), 64, Colour.PALE, "middle")
        if self.hand:
            width = len(self.hand) * (_CARD + 6) + _CARD // 4 - 12
            lay_hand(felt, self.hand[:-1], self.hand[-1], (WIDTH - width) / 2, _FLOOR + _GAP, _CARD)
        if self.footer:
            felt.fill(footer, footer + _FOOTER, Colour.SHADE)
            felt.write(self.footer, (WIDTH / 2, footer + _FOOTER / 2), 34, align="middle")
        return felt.png()


def _lay_step(felt: Felt, left: int, placed: Placed) -> None:
    rank = min(placed.place, len(_STEP_HEIGHTS)) - 1
    height, middle, room = _STEP_HEIGHTS[rank], left + _STEP_WIDTH / 2, _STEP_WIDTH - 12
    top = _FLOOR - height
    paper, ink = ((Colour.GOLD, Colour.SHADE), (Colour.PALE, Colour.SHADE), (Colour.WOOD, Colour.BROWN))[rank]
    felt.write(placed.name, (middle, top - 30), 42, align="middle", room=_STEP_WIDTH)
    felt.put(_slab(_STEP_WIDTH, height, paper), left, top)
    felt.write(ordinal(placed.place), (middle, top + 28), 32, ink, "middle")
    felt.write(placed.figure, (middle, top + height / 2), 72 - 10 * rank, ink, "middle", room)
    if placed.note:
        felt.write(placed.note.strip("()"), (middle, _FLOOR - 26), 26, ink, "middle", room)


@lru_cache(maxsize=32)
def _slab(width: int, height: int, colour: Colour) -> Piece:
    image = Image.new("RGBA", (width * FINE, height * FINE))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, image.height - 1), 12 * FINE, colour)
    return as_piece(image.reduce(FINE))


# Left clear around a line, for its own thickness.
_LINE_EDGE = 4


def _line(values: tuple[float, ...], size: tuple[int, int]) -> Piece:
    """Evenly spaced values, to lie on the darker cloth."""
    width, height = (each - 2 * _LINE_EDGE for each in size)
    low, high, points = min(values), max(values), []
    for number, value in enumerate(values):
        across, down = number / (len(values) - 1), (high - value) / (high - low) if high > low else 0.5
        points.append(((_LINE_EDGE + across * width) * FINE, (_LINE_EDGE + down * height) * FINE))
    image = Image.new("RGBA", (size[0] * FINE, size[1] * FINE))
    ImageDraw.Draw(image).line(points, Colour.GOLD, 4 * FINE, joint="curve")
    return as_piece(image.reduce(FINE), Colour.SHADE)
