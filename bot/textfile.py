"""Reading text files however an editor saved them."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.errors import HostError

# A long game is written in about 3 KB.
MAX_BYTES = 1_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HostError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise HostError(f"{path}: the file is over the limit of {MAX_BYTES:,} bytes")
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    return data.decode(encoding_of(data), errors="replace")


def stdin_lines() -> Iterator[tuple[int, str]]:
    """Standard input, a numbered line at a time, as each arrives."""
    raw = sys.stdin.buffer
    start = raw.peek() if isinstance(raw, io.BufferedReader) else b""
    lines = io.TextIOWrapper(raw, encoding_of(start), errors="replace")
    return enumerate(iter(lambda: lines.readline(MAX_BYTES), ""), 1)


def encoding_of(data: bytes) -> str:
    """Go by the byte-order mark, or by the zero bytes that UTF-16 puts beside plain letters."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        # Incremental, because `data` may be the start of a stream, cut in the middle of a character.
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
