"""Splitting a written game into its heading, its deals and its ending."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine.errors import BadNotation, CribbageError

HEADING_KEYS = ("rules", "dealer", "score", "secret", "muggins")
SEAT_KEYS = ("a", "b", "c", "d")
DEAL_KEYS = (*SEAT_KEYS, "crib", "starter", "play", "claims")
# A line's length is measured without its comment, and with each run of spaces as one.
_LONGEST_LINE = 2000


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    value: str

    @contextmanager
    def blamed(self) -> Iterator[str]:
        """Give the value, and put this line's number on whatever is found wrong with it."""
        try:
            yield self.value
        except BadNotation:
            raise
        except CribbageError as error:
            raise BadNotation(str(error), self.number) from error


Section = dict[str, Line]


@dataclass(slots=True)
class Sheet:
    heading: Section = field(default_factory=dict)
    deals: list[Section] = field(default_factory=list)
    ended: Line | None = None


def split_sheet(text: str) -> Sheet:
    sheet = Sheet()
    for number, key, value in _entries(text):
        if sheet.ended:
            raise BadNotation("nothing may follow 'ended:'", number)
        if key == "ended":
            sheet.ended = Line(number, value)
            continue
        if key == "a":
            sheet.deals.append({})
        if key in HEADING_KEYS:
            if sheet.deals:
                raise BadNotation(f"'{key}:' belongs at the top, before the first deal", number)
            section = sheet.heading
        elif key in DEAL_KEYS:
            if not sheet.deals:
                raise BadNotation("a deal starts with a line for seat A", number)
            section = sheet.deals[-1]
        else:
            raise BadNotation(f"unknown key {key[:20]!r}", number)
        if key in section:
            raise BadNotation(f"{key!r} was already given on line {section[key].number}", number)
        section[key] = Line(number, value)
    return sheet


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    for number, written in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        line = " ".join(re.sub("[\ufeff\u200b\x1a]|[#＃﹟].*", "", written).split())
        # Checked first, because normalising a run of accents takes quadratic time.
        if len(line) > _LONGEST_LINE:
            raise BadNotation(f"the line is over the limit of {_LONGEST_LINE:,} characters", number)
        if "\N{REPLACEMENT CHARACTER}" in line:
            raise BadNotation("a character is in another encoding: save the file as UTF-8", number)
        # NFKC turns the wide letters and colons of phones and word processors into plain ones.
        line = unicodedata.normalize("NFKC", line)
        if not line:
            continue
        key, colon, value = line.partition(":")
        if not colon:
            raise BadNotation(f"expected 'key: value', not {line[:20]!r}", number)
        yield number, key.strip().lower(), value.strip()
