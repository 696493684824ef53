"""Any private screen, made fit to be read aloud."""

import re
from dataclasses import replace

from bot.render.limits import fits
from bot.render.screen import Link, Screen, lines, some_rows
from bot.render.words import as_text

# The emoji that decorate the start of a line or a phrase. The words beside them say the same.
_ORNAMENT = re.compile(
    r"(^|^#+ |^-# |^\*\*| · )[🔴🟦🔶✅❌💡🍀🧠🎁🏆🏅🦨⭐🔥🎉🎆🧸⏳⏰🔔📪📅🌙⚠\ufe0f]+ ", re.MULTILINE
)


def plain(screen: Screen) -> Screen:
    """No picture, no ornament and no disabled button, since VoiceOver does not say that one is disabled.

    The box joins the text if there is room, so that it is announced with the message.
    """
    text, box = (_ORNAMENT.sub(r"\1", part) for part in (screen.text, screen.box))
    rows = (tuple(each for each in row if isinstance(each, Link) or each.enabled) for row in screen.rows)
    bare = replace(screen, text=text, box=box, rows=some_rows(*rows))
    alt = as_text(screen.picture.alt) if screen.picture else None
    joined = replace(bare, text=lines(text, box, alt), box="", picture=None)
    return joined if fits(joined) else bare


def unlike_an_ornament(name: str) -> str:
    """A name may start with one of those emoji, which must stay. A word joiner is neither seen nor heard."""
    return f"\u2060{name}" if _ORNAMENT.match(f"{name} ") else name
