"""Printing to a console, or a pipe, whose encoding lacks some of our signs."""

import codecs
import io
import sys
import unicodedata

_PLAIN = dict(zip("♣♦♥♠–—−·’", "CDHS----'", strict=True)) | {"…": "...", "⬛": "[ ]"}
# Emoji, and the marks that join and vary them.
_ORNAMENTS = ("So", "Mn", "Cf")


def spell_out_missing_signs() -> None:
    """10♥ is then 10H, which is also how it is typed."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    plain = (_PLAIN.get(sign, "" if unicodedata.category(sign) in _ORNAMENTS else "?") for sign in signs)
    return "".join(plain), error.end
