"""The parts of a text that depend on who reads it, such as cards, scores and ornaments.

A part is a `str`, so it can sit in an f-string. It holds each of its forms between markers, and
`bot.render.finish` keeps one of them as the message is sent. The markers are Unicode noncharacters, which are
reserved for such use inside a program.
"""

import re
from collections.abc import Callable, Mapping

from engine.cards import PACK, RANKS, Card

# Each card's emoji, as it is written in a message.
CardEmojis = Mapping[Card, str]

_DRAWN, _SPOKEN, _END_EITHER = "\ufdd0", "\ufdd1", "\ufdd2"
_EMOJI, _TEXT, _END_EMOJI = "\ufdd3", "\ufdd4", "\ufdd5"
# Holds the place of a part that has turned out to be empty.
_NOTHING = "\ufdd6"

_MARKER = re.compile(f"[{_DRAWN}-{_NOTHING}]")
_EITHER_PART = re.compile(
    f"{_DRAWN}(?P<drawn>[^{_SPOKEN}]*){_SPOKEN}(?P<spoken>[^{_END_EITHER}]*){_END_EITHER}"
)
_EMOJI_PART = re.compile(f"{_EMOJI}(?P<emoji>[^{_TEXT}]*){_TEXT}(?P<text>[^{_END_EMOJI}]*){_END_EMOJI}")
# The coach also takes cards with no suit.
_CARDS = {str(card): card for card in (*PACK, *(Card(rank, "") for rank in RANKS))}


def either(drawn: str, spoken: str) -> str:
    """One wording to be looked at, and another to be read aloud. Each may hold parts of its own."""
    return f"{_DRAWN}{_keep('drawn', drawn)}{_SPOKEN}{_keep('spoken', spoken)}{_END_EITHER}"


def only_spoken(text: str) -> str:
    return either("", text)


def ornament(emoji: str) -> str:
    """An emoji and a space, to go before words that say the same. It is not read aloud."""
    return either(f"{emoji} ", "")


def score(*points: int) -> str:
    """Drawn with a dash, which a screen reader would take for a minus sign."""
    figures = [str(each) for each in points]
    return either("–".join(figures), " to ".join(figures))


def emoji_or(emoji: Card | str, text: str) -> str:
    """A card's emoji, or an ordinary one that goes with those. A message with no card emojis has `text`."""
    return f"{_EMOJI}{emoji}{_TEXT}{text}{_END_EMOJI}"


def in_each_form(change: Callable[[str], str], text: str) -> str:
    """Apply a change that needs to see the words themselves, and not the markers around them."""
    if _DRAWN not in text:
        return change(text)
    return either(change(_keep("drawn", text)), change(_keep("spoken", text)))


def without_markers(typed: str) -> str:
    """So that nothing a user types is taken for a part."""
    return _MARKER.sub("\N{REPLACEMENT CHARACTER}", typed)


def drawn_form(text: str, emojis: CardEmojis | None = None) -> str:
    """With no `emojis`, the cards are written as text."""

    def emoji_or_text(part: re.Match[str]) -> str:
        if not emojis:
            return part["text"]
        card = _CARDS.get(part["emoji"])
        return emojis.get(card, part["text"]) if card else part["emoji"]

    return _EMOJI_PART.sub(emoji_or_text, _keep("drawn", text))


def spoken_form(text: str) -> str:
    return _keep("spoken", text)


def _keep(form: str, text: str) -> str:
    """A part that is empty in this form, and has a line to itself, takes the line with it."""
    if _DRAWN not in text:
        return text
    kept = _EITHER_PART.sub(lambda part: part[form] or _NOTHING, text)
    return "\n".join([line for line in kept.split("\n") if line != _NOTHING]).replace(_NOTHING, "")
