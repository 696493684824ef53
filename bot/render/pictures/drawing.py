"""The pictures' fonts, and what they can draw."""

import unicodedata
from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from PIL import ImageFont

# Those whose letters are simply set side by side, from the left. The font has others, but Pillow joins
# and orders them only on a host that has extra libraries.
_SIMPLE_SCRIPTS = ("LATIN ", "GREEK ", "CYRILLIC ", "GEORGIAN ")


@cache
def _font_file(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


# FreeType copies the whole font for each size, so only a few sizes are kept.
@lru_cache(maxsize=6)
def lettering(size: int) -> ImageFont.FreeTypeFont:
    """Fira Go Bold."""
    return ImageFont.truetype(BytesIO(_font_file("figbo")), size)


@lru_cache(maxsize=2)
def symbols(size: int) -> ImageFont.FreeTypeFont:
    """Noto Sans Symbols 2, for the suits."""
    return ImageFont.truetype(BytesIO(_font_file("symbol2")), size)


def drawable(name: str) -> str | None:
    """The name without any emoji or ornament that cannot be drawn. None if that would take a letter too."""
    if not all(_draws_rightly(each) for each in name if each.isalnum()):
        return None
    kept = " ".join("".join(filter(_draws_rightly, unicodedata.normalize("NFC", name))).split())
    return kept if any(each.isalnum() for each in kept) else None


@lru_cache(maxsize=4096)
def _draws_rightly(letter: str) -> bool:
    if letter == " ":
        return True
    kind = unicodedata.category(letter)[0]
    if kind == "L":
        simple = unicodedata.name(letter, "").startswith(_SIMPLE_SCRIPTS)
    else:
        # Numbers, punctuation and symbols, but none that belongs to right-to-left writing.
        simple = kind in "NPS" and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
    if not simple:
        return False
    font = lettering(35)
    # No font has the last code point, so it is drawn as the box that stands for any missing letter.
    drawn, box = bytes(font.getmask(letter)), bytes(font.getmask("\U0010ffff"))
    return any(drawn) and drawn != box
