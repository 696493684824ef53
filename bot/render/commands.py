"""Commands that are named in a message, like `/cribbage stats`, and making them clickable."""

import re
from collections.abc import Callable

# Only in code marks, which `as_text` escapes in whatever a user has typed. Any options follow the name.
# The look behind comes second, since a pattern that starts with plain text is searched for much faster.
_NAMED = re.compile(r"`/(?<!\\`/)(?P<name>cribbage[ -][a-z-]+)(?: (?P<options>[\w :-]+))?`")
_LONGEST_ID = 2**64 - 1


def clickable(text: str, id_of: Callable[[str], int | None]) -> str:
    """A command with no id stays as it is written."""

    def mention(named: re.Match[str]) -> str:
        if (command_id := id_of(named["name"])) is None:
            return named[0]
        return f"</{named['name']}:{command_id}>" + (f" `{named['options']}`" if named["options"] else "")

    return _NAMED.sub(mention, text)


def at_longest(text: str) -> str:
    """As long as it can be when it is sent."""
    return clickable(text, lambda _: _LONGEST_ID)
