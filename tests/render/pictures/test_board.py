"""The board."""

from io import BytesIO

import pytest
from PIL import Image

from bot.render.pictures.board import BoardPicture, _Layout
from engine.rules import STANDARD


@pytest.mark.parametrize("score", [0, 1, 30, 31, 60, 61, 90, 91, 120, 121])
def test_the_peg_stands_in_its_hole(score):
    board = BoardPicture(STANDARD, (score, 45), (max(0, score - 5), 40), ("Ann", "Ben"))
    image = Image.open(BytesIO(board.png())).convert("RGB")
    layout = _Layout(2, 121, (90, 60))

    def is_red(hole):
        red, green, _ = image.getpixel(tuple(map(round, layout.hole(0, hole))))
        return red > 200 and green < 60

    back = max(0, score - 5) if score else -1
    assert [hole for hole in range(-1, 122) if is_red(hole)] == [back, score]
    assert board.alt == f"Cribbage board, to 121. Ann, in red, on {score}. Ben, in blue, on 45."


def test_a_position_is_drawn_once_whoever_is_playing():
    ours, theirs = (
        BoardPicture(STANDARD, (7, 3), (5, 0), names) for names in (("Ann", "Ben"), ("Cat", "Di"))
    )
    assert ours.png() is theirs.png()
