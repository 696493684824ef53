"""The parts of a text that depend on who reads it, such as cards, scores and ornaments.

A part is a `str`, so it can sit in an f-string. It holds each of its forms between markers, and
`bot.render.finish` keeps one of them as the message is sent. The markers are Unicode noncharacters, which are
reserved for such use inside a program.
"""

import re
from collections.abc import Mapping

from engine.cards import PACK, Card

# Each card's emoji, as it is written in a message.
CardEmojis = Mapping[Card, str]

_DRAWN, _SPOKEN, _END_EITHER = "\ufdd0", "\ufdd1", "\ufdd2"
_EMOJI, _OTHERWISE, _END_EMOJI = "\ufdd3", "\ufdd4", "\ufdd5"
_NOTHING = "\ufdd6"

_EITHER_PART = re.compile(
    f"{_DRAWN}(?P<drawn>[^{_SPOKEN}]*){_SPOKEN}(?P<spoken>[^{_END_EITHER}]*){_END_EITHER}"
)
_EMOJI_PART = re.compile(f"{_EMOJI}(?P<emoji>.*?){_OTHERWISE}(?P<text>.*?){_END_EMOJI}")
_MARKER = re.compile("[\ufdd0-\ufdd6]")
_CARDS = {str(card): card for card in PACK}


def either(drawn: str, spoken: str) -> str:
    """One wording to be looked at, and another to be read aloud. Each may hold parts of its own."""
    return f"{_DRAWN}{_keep('drawn', drawn)}{_SPOKEN}{_keep('spoken', spoken)}{_END_EITHER}"


def ornament(emoji: str) -> str:
    """An emoji and a space, to go before words that say the same. It is not read aloud."""
    return either(f"{emoji} ", "")


def score(*points: int) -> str:
    """Drawn with a dash, which a screen reader would take for a minus sign."""
    figures = [str(each) for each in points]
    return either("–".join(figures), " to ".join(figures))


def emoji_or(emoji: Card | str, text: str) -> str:
    """A card's emoji, or an ordinary one that goes with those. A message with no card emojis has `text`."""
    return f"{_EMOJI}{emoji}{_OTHERWISE}{text}{_END_EMOJI}"


def starts_with_part(text: str) -> bool:
    return text.startswith(_DRAWN)


def without_markers(typed: str) -> str:
    """So that nothing a user types is taken for a part."""
    return _MARKER.sub("", typed)


def drawn_form(text: str) -> str:
    """Its cards are still undecided between emojis and text, until `with_emojis`."""
    return _keep("drawn", text)


def spoken_form(text: str) -> str:
    return _keep("spoken", text)


def with_emojis(drawn: str, emojis: CardEmojis) -> str:
    """If `emojis` is empty, the cards are written as text."""

    def written(part: re.Match[str]) -> str:
        if not emojis:
            return part["text"]
        card = _CARDS.get(part["emoji"])
        return emojis[card] if card else part["emoji"]

    return _EMOJI_PART.sub(written, drawn)


def _keep(form: str, text: str) -> str:
    """A part that is empty in this form, and has a line to itself, takes the line with it."""
    if _DRAWN not in text:
        return text
    kept = _EITHER_PART.sub(lambda part: part[form] or _NOTHING, text)
    return "\n".join(line for line in kept.split("\n") if line != _NOTHING).replace(_NOTHING, "")
