"""Small pieces of wording: names, cards and numbers."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, lru_cache

from bot.render.parts import either, emoji_or, in_each_form, without_markers
from engine.cards import RANK_LETTERS, RANKS, TENS, Card, Cards

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:]|^[-+]|(?<=^\d)\.")
_BARE_ADDRESS = re.compile(r"\.(?=\w+/)")
_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_RANK_WORDS = dict(zip(RANKS, ("ace", *_UNITS[2:11], "jack", "queen", "king"), strict=True))


@lru_cache(maxsize=2048)
def as_text(typed: str) -> str:
    """Make what a user typed show as typed: no formatting, links or mentions."""
    text = _MARKUP.sub(r"\\\g<0>", " ".join(without_markers(typed).split())).replace("@", "@\u200b")
    # Discord makes a link and a preview of an invite, such as `discord.gg/abc`, even with no `https://`.
    text = _BARE_ADDRESS.sub("\\g<0>\u200b", text)
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "RLO", "RLE") for letter in text):
        # Isolated, or a right-to-left name would swap places with the score beside it.
        return f"\u2068{text}\u2069"
    return text


def rank_label(rank: int) -> str:
    return RANK_LETTERS[rank - 1].replace("T", "10")


def card_label(card: Card) -> str:
    return rank_label(card.rank) + SUIT_SIGNS[card.suit]


def button_label(card: Card) -> str:
    # U+FE0E asks for the suit as plain text, in the label's colour, and not as a black emoji.
    return f"{card_label(card)}\ufe0e"


def card_name(card: Card) -> str:
    """`six of clubs`, or `six` where suits were left out."""
    rank = _RANK_WORDS[card.rank]
    return f"{rank} of {SUIT_NAMES[card.suit]}" if card.suit else rank


def rank_name(rank: int) -> str:
    return {1: "an ace", 8: "an 8", 11: "a jack", 12: "a queen", 13: "a king"}.get(rank, f"a {rank}")


def rank_alone(rank: int) -> str:
    """`ace` or `8`, with no article."""
    return rank_name(rank).split()[1]


def rank_names(ranks: Sequence[int]) -> list[str]:
    if set(TENS) <= set(ranks):
        return [*(rank_name(rank) for rank in sorted(ranks) if rank not in TENS), "a ten-card"]
    return list(map(rank_name, sorted(ranks)))


def any_of(ranks: Sequence[int]) -> str:
    return listed(rank_names(ranks), "or")


def in_sequence(ranks: Iterable[int]) -> str:
    """A part: `A-2-3`."""
    return either("-", " ").join(either(rank_label(rank), rank_alone(rank)) for rank in ranks)


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


@cache
def show_card(card: Card) -> str:
    """A part. It is spoken with no `the`, to follow a word such as `your`."""
    # In code marks, Discord leaves ♠ and ♣ as text. Its emoji for them vanish on the dark theme.
    return either(emoji_or(card, f"`{card_label(card)}`"), card_name(card))


def show_cards(cards: Iterable[Card]) -> str:
    """A part: a row of emojis, or `the six of clubs and the ace of hearts`."""
    return _show_cards(tuple(cards))


# Cached, because a table repeats every card of the deal on each move.
@lru_cache(maxsize=4096)
def _show_cards(cards: Cards) -> str:
    names = [f"the {card_name(card)}" for card in cards]
    return either(" ".join(map(show_card, cards)), listed(names) if names else "no cards")


def with_starter(hand: Iterable[Card], starter: Card | None) -> str:
    if starter is None:
        return show_cards(hand)
    cut = show_cards([starter])
    return show_cards(hand) + either(f" + {cut}", f", with {cut} as starter")


def spelled(number: int) -> str:
    """A number up to 29, the most that one call can make."""
    if number < len(_UNITS):
        return _UNITS[number]
    return "twenty" if number == 20 else f"twenty-{_UNITS[number - 20]}"


def sentence(text: str) -> str:
    return in_each_form(lambda words: words[:1].upper() + words[1:], text)


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def duration(seconds: float) -> str:
    return counted(int(seconds // 3600), "hour") if seconds >= 3600 else counted(int(seconds // 60), "minute")


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def day_name(day: date) -> str:
    return f"{day.day} {day:%B}"
