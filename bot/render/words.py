"""Small pieces of wording: names, cards and numbers."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot.render.parts import either, emoji_or
from engine.cards import PACK, RANK_LETTERS, RANKS, Card

# Each card's emoji, as it is written in a message. A card with none is written as text.
Faces = Mapping[Card, str]
NO_FACES: Faces = {}

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:]|^[-+]|(?<=^\d)\.")
_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_RANK_WORDS = dict(zip(RANKS, ("ace", *_UNITS[2:11], "jack", "queen", "king"), strict=True))

# The faces for a player who has chosen words only. Whatever is drawn with them is drawn to be read aloud.
IN_WORDS: Faces = {
    Card(rank, suit): f"{word} of {name}"
    for rank, word in _RANK_WORDS.items()
    for suit, name in SUIT_NAMES.items()
}


@lru_cache(maxsize=2048)
def as_text(typed: str) -> str:
    """Make what a user typed show as typed: no formatting, links or mentions."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(typed.split())).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "RLO", "RLE") for letter in text):
        # Isolated, or a right-to-left name would swap places with the score beside it.
        return f"\u2068{text}\u2069"
    return text


def rank_label(rank: int) -> str:
    return RANK_LETTERS[rank - 1].replace("T", "10")


def card_label(card: Card) -> str:
    return rank_label(card.rank) + SUIT_SIGNS[card.suit]


def button_label(card: Card) -> str:
    # The selector asks for the plain sign, in the label's colour, and not a black emoji.
    return f"{card_label(card)}\ufe0e"


def card_name(card: Card) -> str:
    """`six of clubs`, or `six` where suits were left out."""
    return IN_WORDS.get(card) or _RANK_WORDS[card.rank]


def rank_name(rank: int) -> str:
    return {1: "an ace", 8: "an 8", 11: "a jack", 12: "a queen", 13: "a king"}.get(rank, f"a {rank}")


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


AS_PARTS: Faces = {card: emoji_or(card, f"`{card_label(card)}`") for card in PACK}


def show_cards(cards: Iterable[Card], faces: Faces | None = None) -> str:
    if faces is None:
        cards = tuple(cards)
        return either(show_cards(cards, AS_PARTS), show_cards(cards, IN_WORDS))
    if faces is IN_WORDS:
        return listed([f"the {card_name(card)}" for card in cards] or ["no cards"])
    # In code marks, Discord leaves ♠ and ♣ as text. Its emoji for them vanish on the dark theme.
    return " ".join([faces.get(card) or f"`{card_label(card)}`" for card in cards])


def with_starter(hand: Iterable[Card], starter: Card | None, faces: Faces) -> str:
    if starter is None:
        return show_cards(hand, faces)
    if faces is IN_WORDS:
        return f"{show_cards(hand, faces)}, with {show_cards([starter], faces)} as starter"
    return f"{show_cards(hand, faces)} + {show_cards([starter], faces)}"


def spelled(number: int) -> str:
    """A number up to 29, the most that one call can make."""
    if number < len(_UNITS):
        return _UNITS[number]
    return "twenty" if number == 20 else f"twenty-{_UNITS[number - 20]}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def duration(seconds: float) -> str:
    return counted(int(seconds // 3600), "hour") if seconds >= 3600 else counted(int(seconds // 60), "minute")
