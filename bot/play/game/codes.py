"""Invite codes: 60 random bits, in letters that are hard to mistake for each other."""

import re
import secrets

# Crockford's base 32.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUP = "([0-9A-Z]{4})"
# Phones turn a hyphen into any sort of dash.
_DASH = "[-\u2010-\u2015]"
_WITHIN_TEXT = re.compile(rf"\b{_GROUP}{_DASH}{_GROUP}{_DASH}{_GROUP}\b")
_ALONE = re.compile(rf"\W*{_GROUP}\W*{_GROUP}\W*{_GROUP}\W*")


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def read_code(typed: str) -> str | None:
    """From the code alone, however it is spaced, or from the whole message that it came in."""
    typed = typed.upper()
    found = [alone.groups()] if (alone := _ALONE.fullmatch(typed)) else _WITHIN_TEXT.findall(typed)
    return "-".join(found[-1]).translate(_LOOKALIKES) if found else None
