"""Commands that are named in a message, like `/cribbage stats`, and making them clickable."""

import re
from collections.abc import Callable

# A command in code marks, with any options after its name. `as_text` puts a backslash before a code mark that
# a user typed, and the look behind skips those. It is not first in the pattern, because a pattern that starts
# with plain text is searched for much faster.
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
    """The text with its commands made clickable, by the longest id that Discord could give them."""
    return clickable(text, lambda _: _LONGEST_ID)
