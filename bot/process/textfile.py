"""Reading text however an editor saved it."""

import io
import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from bot.errors import HostError

# A long game is written in about 3 KB.
MAX_BYTES = 1_000_000
LINE_TOO_LONG = f"the line is over the limit of {MAX_BYTES:,} characters"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise HostError(f"{path}: the file is over the limit of {MAX_BYTES:,} bytes")
    if "\0" in (text := _decode(data)):
        raise HostError(f"{path}: the file is damaged, or is not text; save it as UTF-8")
    return text


def standard_input() -> TextIO:
    if sys.stdin is None:
        raise HostError("standard input is closed")
    return sys.stdin


def stdin_lines() -> Iterator[tuple[int, str | None]]:
    """Standard input, a numbered line at a time, as each arrives. A line over the limit comes as None."""
    raw = standard_input().buffer
    start = raw.peek() if isinstance(raw, io.BufferedReader) else b""
    lines = io.TextIOWrapper(raw, json.detect_encoding(start), errors="surrogateescape")
    pieces = iter(partial(_read_line, lines), "")
    for number, line in enumerate(pieces, 1):
        if len(line) < MAX_BYTES or line.endswith("\n"):
            yield number, _decode(line.encode(errors="surrogateescape"))
        else:
            yield number, None
            next((rest for rest in pieces if rest.endswith("\n")), None)


def _read_line(lines: TextIO) -> str:
    try:
        return lines.readline(MAX_BYTES)
    except UnicodeError:
        raise HostError("standard input is damaged UTF-16; send it as UTF-8") from None


def _decode(data: bytes) -> str:
    from bs4 import UnicodeDammit  # here, so that commands which read no text start quickly

    # It takes a file with no text in it for a failure, and says so.
    if not data.strip(b"\xef\xbb\xbf\xfe\xff"):
        return ""
    # Tried in order. Statistical detectors take short UTF-8 with suit signs in it for UTF-16.
    encodings = [json.detect_encoding(data), "cp1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
