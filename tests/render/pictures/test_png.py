"""The PNG files that the bot packs itself."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.render.pictures.png import palette_png


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (720, 890)])
def test_pillow_reads_back_every_pixel(size):
    chance = Random(1)
    image, palette = Image.frombytes("P", size, chance.randbytes(size[0] * size[1])), chance.randbytes(768)
    packed = palette_png(image, palette)
    Image.open(BytesIO(packed)).verify()
    read = Image.open(BytesIO(packed))
    assert (read.size, read.tobytes(), bytes(read.getpalette())) == (size, image.tobytes(), palette)
