"""Printing to a console, or a pipe, whose encoding lacks some of our signs."""

import codecs
import io
import sys

_PLAIN = {
    "♣": "C",
    "♦": "D",
    "♥": "H",
    "♠": "S",
    "–": "-",
    "—": "-",
    "−": "-",
    "·": "-",
    "’": "'",
    "…": "...",
}


def spell_out_missing_signs() -> None:
    """10♥ is then 10H, which is also how it is typed."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(sign, "?") for sign in error.object[error.start : error.end]), error.end
