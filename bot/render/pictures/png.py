"""Packing pictures as PNG files."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits a pixel, which index a palette, with the usual compression and filters, and no interlacing.
_FORMAT = bytes((8, 3, 0, 0, 0))


def as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def palette_png(image: Image.Image, palette: bytes) -> bytes:
    """For the pictures of every move. ISA-L compresses eight times as fast as Pillow, which cannot use it."""
    # Each row must begin with its filter, and 0 is none. So take in a column of zeros from beyond the edge.
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">II", *image.size), _FORMAT)
    putchunk(file, b"PLTE", palette)
    putchunk(file, b"IDAT", isal_zlib.compress(rows, 1))
    putchunk(file, b"IEND")
    return file.getvalue()
