"""Invite codes: 60 random bits, in letters that are hard to mistake for each other."""

import re
import secrets

# Crockford's base 32.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUP = 4
_LENGTH = 3 * _GROUP
# The best first: with dashes, which phones turn into any sort; in one piece; and in three.
_WITHIN_TEXT = [
    re.compile(rf"(?<![0-9A-Z])(?=((?:[0-9A-Z]{{4}}{gap}){{2}}[0-9A-Z]{{4}})(?![0-9A-Z]))")
    for gap in (" ?[-\u2010-\u2015] ?", "", " ")
]


def new_code() -> str:
    return _grouped("".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH)))


def read_code(typed: str) -> str | None:
    """From the code alone, however it is spaced, or from among other words."""
    # A link's digits and a timestamp's are no code.
    typed = re.sub(r"<(t:|@)[^>]*>|https?://\S+", " ", typed).upper()
    found = [typed] if len(_letters(typed)) == _LENGTH else []
    found += [each for pattern in _WITHIN_TEXT for each in pattern.findall(typed)]
    # Words such as "play with this" have a code's shape, but all but one code in 90 has a digit.
    best = max(found, key=lambda each: any(map(str.isdigit, each)), default=None)
    return best and _grouped(_letters(best).translate(_LOOKALIKES))


def _letters(text: str) -> str:
    return re.sub("[^0-9A-Z]", "", text)


def _grouped(letters: str) -> str:
    return "-".join(letters[start : start + _GROUP] for start in range(0, _LENGTH, _GROUP))
