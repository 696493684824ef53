"""How much Discord lets one message hold."""

from bot.render.commands import at_longest
from bot.render.screen import Screen

MOST_TEXT = 2000
MOST_BOX = 4096
MOST_ROWS = 5


def length(text: str) -> int:
    """In UTF-16 units. Discord does not say whether it counts those or code points, which are never more."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fits(screen: Screen, *, spare: int = 0, spare_rows: int = 0) -> bool:
    """Whether it can be sent, with room for `spare` more characters and `spare_rows` more rows."""
    return (
        length(at_longest(screen.text)) + spare <= MOST_TEXT
        and length(at_longest(screen.box)) + spare <= MOST_BOX
        and len(screen.rows) + spare_rows <= MOST_ROWS
    )
