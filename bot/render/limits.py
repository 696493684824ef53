"""How much Discord lets one message hold."""

from bot.render.commands import at_longest

MOST_TEXT = 2000
MOST_BOX = 4096
MOST_ROWS = 5


def length(text: str) -> int:
    """As it will be sent, with its commands made clickable, and in UTF-16 units.

    Discord does not say whether it counts those or code points, which are never more.
    """
    return len(at_longest(text).encode("utf-16-le", "surrogatepass")) // 2
