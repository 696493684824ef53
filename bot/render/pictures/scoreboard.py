"""The top of every picture of a game: each side's name and score, over the board."""

from dataclasses import dataclass

from bot.render.pictures.board import PEG_NAMES, board_height, drawn_board, peg
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from engine.rules import Rules

_NAMES_HEIGHT = 76


@dataclass(frozen=True, slots=True)
class Scoreboard:
    rules: Rules
    # All by side. The names must be ones that can be drawn.
    names: tuple[str, ...]
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]

    @property
    def height(self) -> int:
        return _NAMES_HEIGHT + board_height(self.rules)

    @property
    def alt(self) -> str:
        sides = zip(self.names, PEG_NAMES, self.scores, strict=False)
        return " ".join(f"{name}, in {colour}, on {score}." for name, colour, score in sides)

    def png(self) -> bytes:
        """It can be a picture by itself."""
        felt = Felt(self.height + MARGIN)
        self.lay(felt, 0)
        return felt.png()

    def lay(self, felt: Felt, top: int) -> None:
        """Two sides face each other from the corners."""
        sides = len(self.names)
        column, middle = (WIDTH - 2 * MARGIN) // sides, top + _NAMES_HEIGHT // 2 + 2
        for side, (name, score) in enumerate(zip(self.names, self.scores, strict=True)):
            align, inwards = ("right", -1) if (sides, side) == (2, 1) else ("left", 1)
            x, piece = WIDTH - MARGIN if align == "right" else MARGIN + side * column, peg(side)
            felt.put(piece, x, middle - piece.height / 2, align)
            used = piece.width + 4
            size = 54 if sides == 2 else 44
            used += felt.write(str(score), (x + inwards * used, middle), size, align=align) + 10
            felt.write(name, (x + inwards * used, middle + 2), 34, Colour.PALE, align, column - used - 8)
        felt.put(drawn_board(self.rules, self.scores, self.back_pegs), 0, top + _NAMES_HEIGHT)
