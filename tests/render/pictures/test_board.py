"""The board."""

from io import BytesIO

import pytest
from PIL import Image

from bot.render.pictures.board import _Layout, drawn_board
from bot.render.pictures.felt import MARGIN, Felt
from engine.rules import STANDARD

SCORES = [0, 1, 30, 31, 45, 60, 61, 90, 91, 120, 121]


def colours_by_hole(score, *, below=0):
    felt, layout = Felt(300), _Layout.of(STANDARD)
    felt.put(drawn_board(STANDARD, (score, 0), (max(0, score - 5), 0)), 0, 0)
    image = Image.open(BytesIO(felt.png())).convert("RGB")
    holes = {hole: layout.hole(0, hole) for hole in range(-1, 122)}
    return {hole: image.getpixel((round(MARGIN + x), round(y + below))) for hole, (x, y) in holes.items()}


@pytest.mark.parametrize("score", SCORES)
def test_the_peg_stands_in_its_hole(score):
    pegged = [hole for hole, (red, green, _) in colours_by_hole(score).items() if red > 200 and green < 60]
    assert pegged == [max(0, score - 5) if score else -1, score]


@pytest.mark.parametrize("score", SCORES)
def test_the_track_is_coloured_in_up_to_the_peg(score):
    # The pegs cover the holes near them.
    clear = [hole for hole in range(3, 121) if not score - 7 <= hole <= score + 1]
    colours = colours_by_hole(score, below=6)
    assert [hole for hole in clear if colours[hole][1] < 160] == [hole for hole in clear if hole < score]
