"""Two ways that the play might go against the same hand, one above the other."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.pictures.cards import Look, card_height, face
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from engine.cards import Card

_CARD, _GAP, _BETWEEN_COUNTS = 70, 6, 22
_TITLE, _COUNTS, _NAMES, _POINTS = 58, 44, 76, 41
_LANE = card_height(_CARD) + 4
_ROW = _TITLE + 2 * _LANE + _COUNTS + 6


class Step(NamedTuple):
    # One that is only supposed has no suit.
    card: Card
    ours: bool
    total: int
    # For the card itself. `go` is one more.
    points: int = 0
    go: bool = False
    # It was on the table before the choice.
    before: bool = False


class DrawnLine(NamedTuple):
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class LinesPicture:
    worse: DrawnLine
    better: DrawnLine
    # The names of the two lanes: the opponents', and then the chooser's side's.
    lanes: tuple[str, str]
    alt: str

    def png(self) -> bytes:
        felt = Felt(2 * _ROW)
        felt.fill(0, _ROW, Colour.SHADE)
        pitch = min(map(_pitch, (self.worse, self.better)))
        for top, play, ink in ((0, self.worse, Colour.WHITE), (_ROW, self.better, Colour.GOLD)):
            felt.write(play.title, (MARGIN, top + _TITLE / 2), 34, ink)
            names = (*self.lanes, "Count")
            middles = (_LANE / 2, _LANE * 1.5, 2 * _LANE + _COUNTS / 2)
            for name, middle in zip(names, middles, strict=True):
                felt.write(name, (MARGIN, top + _TITLE + middle), 26, Colour.PALE)
            _lay(felt, play, top + _TITLE, pitch)
        return felt.png()


def _new_counts(play: DrawnLine) -> list[bool]:
    return [at > 0 and step.total == step.card.value for at, step in enumerate(play.steps)]


def _pitch(play: DrawnLine) -> float:
    room = WIDTH - 2 * MARGIN - _NAMES - _CARD - _BETWEEN_COUNTS * sum(_new_counts(play))
    return min(_CARD + _GAP, room / max(1, len(play.steps) - 1))


def _lay(felt: Felt, play: DrawnLine, top: int, pitch: float) -> None:
    left: float = MARGIN + _NAMES
    for step, is_new in zip(play.steps, _new_counts(play), strict=True):
        if is_new:
            left += _BETWEEN_COUNTS
            line = round(left - (_BETWEEN_COUNTS + _GAP) / 2)
            felt.fill(top, top + 2 * _LANE + _COUNTS - 8, Colour.DIM, line - 1, line + 1)
        look = Look.DIM if step.before else Look.LIT if step.points or step.go else Look.PLAIN
        lane = top + _LANE * step.ours
        felt.put(face(step.card, _CARD, look), left, lane)
        middle = left + _CARD / 2
        felt.write(str(step.total), (middle, top + 2 * _LANE + _COUNTS / 2), 28, Colour.PALE, "middle")
        if points := step.points + step.go:
            foot = lane + card_height(_CARD) - 3
            felt.fill(foot - _POINTS, foot, Colour.GOLD, round(left) + 2, round(left) + _CARD - 2)
            felt.write(f"+{points}", (left + 6, foot - _POINTS / 2), 34, Colour.SHADE)
        left += pitch
