"""Cards, and reading them as people type them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.errors import BadCards
from engine.spelling import ANY_TEN, Word, cards_alone, hand_in

RANK_LETTERS = "A23456789TJQK"
RANKS = range(1, 14)
SUITS = "CDHS"
JACK = 11
# The ranks that count ten.
TENS = (10, 11, 12, 13)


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


def parse_cards(text: str, *, suits_optional: bool = False) -> Cards:
    """Read `5H 10c`, `5♥,T♣`, `5h-tc`, `5htc` or `five of hearts`.

    With `suits_optional` it is a hand as a person gives one, so also `3-3-4-5 cut 5`, or a pasted line.
    """
    return cards_of(hand_in(text) if suits_optional else cards_alone(text))


def cards_of(words: list[Word]) -> Cards:
    if any(word.rank == ANY_TEN for word in words):
        raise BadCards("x could be a 10, J, Q or K, and the answer depends on which: name the card")
    cards = tuple(Card(RANK_LETTERS.index(word.rank) + 1, word.suit) for word in words)
    _check_copies(cards, lambda card: words[cards.index(card)].typed)
    return cards


def check_one_pack(cards: Iterable[Card]) -> None:
    """Refuse cards that could not all come from one pack."""
    _check_copies(cards, str)


def _check_copies(cards: Iterable[Card], name: Callable[[Card], str]) -> None:
    for card, copies in Counter(cards).items():
        if card.suit and copies > 1:
            raise BadCards(f"{name(card)} is repeated")
        if copies > len(SUITS):
            raise BadCards(f"{name(card)} is repeated {copies} times, and a pack has only four")


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(card for card in cards if card not in gone)
