"""The last step before a screen is sent, which keeps the drawn or the spoken form of each of its parts."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, chain, groupby

from bot.render.parts import CardEmojis, drawn_form, spoken_form
from bot.render.screen import Button, Control, Menu, Row, Screen, in_rows, in_words, lines, some_rows

MOST_TEXT = 2000
MOST_BOX = 4096
MOST_ROWS = 5

# A command in code marks, with any options after its name. `as_text` puts a backslash before a code mark that
# a user typed, and the look behind skips those. It is not first in the pattern, because a pattern that starts
# with plain text is searched for much faster.
_NAMED = re.compile(r"`/(?<!\\`/)(?P<name>cribbage[ -][a-z-]+)(?: (?P<options>[\w :-]+))?`")
_LONGEST_ID = 2**64 - 1


def finished(screen: Screen, emojis: CardEmojis | None = None) -> Screen:
    if screen.spoken:
        text, box = _spoken(screen)
        return replace(screen, text=text, box=_embedded(box), rows=_spoken_rows(screen.rows))
    text, box = drawn_form(screen.text, emojis), drawn_form(screen.box, emojis)
    # An emoji takes some 35 characters, so a long message has its cards written as text.
    if length(lines(text, box)) > MOST_TEXT:
        text, box = drawn_form(screen.text), drawn_form(screen.box)
    # A reader who has turned link previews off sees no embeds.
    if length(lines(text, box)) <= MOST_TEXT:
        text, box = lines(text, box), ""
    rows = tuple(tuple(_worded(each, drawn_form) for each in row) for row in screen.rows)
    return replace(screen, text=text, box=_embedded(box), rows=rows)


def fits(screen: Screen, *, spare: int = 0, spare_rows: int = 0) -> bool:
    """Whether both forms can be sent, with room for `spare` more characters and `spare_rows` more rows."""
    # Spoken text always fits, because what is left over goes on in the box.
    _, spoken_box = _spoken(in_words(screen))
    return (
        length(drawn_form(screen.text)) + spare <= MOST_TEXT
        and length(drawn_form(screen.box)) + spare <= MOST_BOX
        and length(spoken_box) + spare <= MOST_BOX
        and len(screen.rows) + spare_rows <= MOST_ROWS
    )


def _embedded(box: str) -> str:
    """An embed may show the mark for small print as it is written."""
    return re.sub(r"(?m)^-# ", "", box)


def _worded(control: Control, form: Callable[[str], str]) -> Control:
    label = form(control.label)
    if isinstance(control, Menu):
        choices = (
            replace(each, label=form(each.label), detail=form(each.detail)) for each in control.choices
        )
        return Menu(label, tuple(choices))
    return control if label == control.label else replace(control, label=label)


def _spoken(screen: Screen) -> tuple[str, str]:
    """The text and the box. A screen reader announces only the text, so that takes every line that fits."""
    whole = lines(spoken_form(screen.text), spoken_form(screen.box))
    if length(whole) <= MOST_TEXT:
        return whole, ""
    said = whole.split("\n")
    # Each line is counted with its line break, which the last one does not need.
    room = sum(total - 1 <= MOST_TEXT for total in accumulate(length(line) + 1 for line in said))
    return "\n".join(said[:room]), "\n".join(said[room:])


def _spoken_rows(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Cards go two to a row, since their names are long."""
    spoken: list[Row] = []
    for are_cards, alike in groupby(rows, _is_of_cards):
        if are_cards:
            spoken += in_rows(_spoken_buttons(tuple(chain(*alike))), 2)
        else:
            spoken += map(_spoken_buttons, alike)
    return some_rows(*spoken)


def _is_of_cards(row: Row) -> bool:
    return all(isinstance(each, Button) and each.card for each in row)


def _spoken_buttons(row: Row) -> Row:
    """A disabled button is left out, because VoiceOver does not say that it is disabled.

    So is one that has no spoken label.
    """
    spoken: list[Control] = []
    for each in row:
        if not isinstance(each, Button):
            spoken.append(_worded(each, spoken_form))
        elif each.enabled and (label := spoken_form(each.label)):
            spoken.append(replace(each, label=label, card=None))
    return tuple(spoken)


def length(text: str) -> int:
    """As it will be sent, with its commands made clickable, and in UTF-16 units.

    Discord does not say whether it counts those or code points, which are never more.
    """
    return len(at_longest(text).encode("utf-16-le", "surrogatepass")) // 2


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
