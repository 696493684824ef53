"""Reading UTF-8 or UTF-16 text, with or without a BOM.

Any other byte becomes U+FFFD. That does no harm in a comment, and each parser refuses it elsewhere.
"""

import io
import json
import sys
from collections.abc import Iterator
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
    text = data.decode(json.detect_encoding(data), errors="replace")
    if "\0" in text:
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
    lines = io.TextIOWrapper(raw, json.detect_encoding(start), errors="replace")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_BYTES), ""), 1):
        if len(line) < MAX_BYTES or line.endswith("\n"):
            yield number, line
        else:
            yield number, None
            # Skip the rest of it, a piece at a time.
            while line and not line.endswith("\n"):
                line = lines.readline(MAX_BYTES)
