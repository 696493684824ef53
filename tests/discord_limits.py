"""Discord's limits on a message, written down apart from the bot's own idea of them."""

import re

from bot.render.finish import clickable, finished
from bot.render.pictures.faces import face_name
from bot.render.screen import Button, Link, Menu, in_words
from engine.cards import PACK

FILE_NAME = re.compile(r"[\w-][\w.-]{0,99}", re.ASCII)
MOST_UPLOAD = 10 * 2**20
# With ids at their longest.
EMOJIS = {card: f"<:{face_name(card)}:{10**19}>" for card in PACK}


def units(text):
    """UTF-16 units. They are never fewer than code points, so this is safe whichever Discord counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def as_sent(text):
    """With each command as a mention, by an id of 20 digits."""
    return clickable(text, lambda _: 10**19)


def broken_limits(screen):
    """Each reason for which Discord would refuse this screen, drawn or spoken."""
    forms = finished(screen, EMOJIS), finished(in_words(screen))
    return list(dict.fromkeys(limit for form in forms for limit in _broken_limits(form)))


def _menu_sizes(menu):
    values = [choice.tap.stamped("9" * 12) for choice in menu.choices]
    yield "placeholder", units(menu.label), 1, 150
    yield "menu", len(menu.choices), 1, 25
    yield "defaults", sum(choice.chosen for choice in menu.choices), 0, 1
    yield "repeated values", len(values) - len(set(values)), 0, 0
    for choice, value in zip(menu.choices, values, strict=True):
        yield "option", units(choice.label), 1, 100
        yield "description", units(choice.detail), 0, 100
        yield "value", units(value), 1, 100


def _broken_limits(screen):
    controls = [control for row in screen.rows for control in row]
    menus = [each for each in controls if isinstance(each, Menu)]
    buttons = [each for each in controls if not isinstance(each, Menu)]
    ids = [button.tap.stamped("9" * 12) for button in buttons if isinstance(button, Button)]
    sizes = [
        ("content", units(as_sent(screen.text)), 0, 2000),
        # The box is the one embed's only text, so the 6,000 for all embeds together is out of reach.
        ("embed", units(as_sent(screen.box)), 0, 4096),
        ("rows", len(screen.rows), 0, 5),
        ("pings", len(screen.pings), 0, 100),
        *(("row", len(row), 1, 5) for row in screen.rows),
        *(("label", units(button.label), 1, 80) for button in buttons),
        *(("custom id", units(each), 1, 100) for each in ids),
        *(("link", units(button.url), 1, 512) for button in buttons if isinstance(button, Link)),
        *(("row with a menu", len(row), 1, 1) for row in screen.rows if any(each in menus for each in row)),
        *(size for menu in menus for size in _menu_sizes(menu)),
    ]
    if screen.picture:
        sizes.append(("alt text", units(screen.picture.alt), 1, 1024))
    if screen.file:
        sizes.append(("file", len(screen.file.content), 0, MOST_UPLOAD))
    broken = [f"{part} of {size}" for part, size, least, most in sizes if not least <= size <= most]
    if len(set(ids)) < len(ids):
        broken.append("repeated custom id")
    if screen.file and not FILE_NAME.fullmatch(screen.file.name):
        broken.append("file name")
    if not (screen.text.strip() or screen.box.strip() or screen.picture or screen.file):
        broken.append("empty message")
    return broken
