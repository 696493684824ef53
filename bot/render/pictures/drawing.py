"""What all the pictures share."""

from functools import cache
from io import BytesIO

import pymupdf_fonts
from PIL import Image, ImageFont


@cache
def _font_file(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


@cache
def lettering(size: int) -> ImageFont.FreeTypeFont:
    """Fira Go Bold."""
    return ImageFont.truetype(BytesIO(_font_file("figbo")), size)


@cache
def symbols(size: int) -> ImageFont.FreeTypeFont:
    """Noto Sans Symbols 2, for the suits."""
    return ImageFont.truetype(BytesIO(_font_file("symbol2")), size)


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    # The quickest level, as measured: one is drawn for most moves.
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()
