"""Cards, and reading them as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.errors import BadCards

RANK_LETTERS = "A23456789TJQK"
RANKS = range(1, 14)
SUITS = "CDHS"
JACK = 11


def value_of(rank: int) -> int:
    """What a rank adds to a fifteen or to the count."""
    return min(rank, 10)


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit from `CDHS`, or `""` where suits were left out."""

    rank: int
    suit: str

    @property
    def value(self) -> int:
        return value_of(self.rank)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\u200b\ufeff")
_SUIT_SHORTCODE = re.compile(r":(CLUBS|DIAMONDS|HEARTS|SPADES):")
_SUIT_SET_APART = re.compile(r"(?<=[02-9ATJQK])\s(?=[CDHS]\b)")
_SEPARATORS = re.compile(r"[\s,;\-–—、]+")
_CARD = re.compile(r"(10|[2-9ATJQK])([CDHS]?)")


def parse_cards(text: str, *, suits_optional: bool = False) -> Cards:
    """Read `5H 10c`, `5♥,T♣`, `5h-tc` or `5htc`; with `suits_optional`, also `5 10`."""
    plain = unicodedata.normalize("NFKC", text).upper().translate(_SUIT_SIGNS)
    plain = _SUIT_SHORTCODE.sub(lambda name: name[1][0], plain)
    words = _SEPARATORS.split(_SUIT_SET_APART.sub("", plain))
    cards = tuple(card for word in words for card in _read_word(word))
    bare = [card for card in cards if not card.suit]
    if bare and not suits_optional:
        raise BadCards(f"{bare[0]} has no suit: write it like {bare[0]}H")
    if bare and len(bare) < len(cards):
        raise BadCards(f"{bare[0]} has no suit: give every card a suit, or none")
    check_one_pack(cards)
    return cards


def _read_word(word: str) -> list[Card]:
    if _CARD.sub("", word):
        raise BadCards(
            f"{word[:20]!r} is not a card: write a rank (A, 2-10, J, Q, K), then a suit (C, D, H, S)"
        )
    return [Card(RANK_LETTERS.index(rank.replace("10", "T")) + 1, suit) for rank, suit in _CARD.findall(word)]


def check_one_pack(cards: Iterable[Card]) -> None:
    """Refuse cards that could not all come from one pack."""
    for card, copies in Counter(cards).items():
        if card.suit and copies > 1:
            raise BadCards(f"{card} is repeated")
        if copies > len(SUITS):
            raise BadCards(f"{card} is repeated {copies} times, and a pack has only four")


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone)
