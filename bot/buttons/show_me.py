"""Show me: the buttons that ask which cards make a count."""

from collections import Counter
from typing import Self

from bot.buttons.codec import Tap
from bot.buttons.game import GameTap
from engine.cards import SUITS, Card, Cards


class ShowMeDeal(GameTap, id="show-me:{game}:{deal}:"):
    deal: int


class ShowMeHand(GameTap, id="show-me-hand:{game}:{deal}:{hand}"):
    deal: int
    # Its place in the show.
    hand: int


class ShowMeKept(Tap, id="show-me-kept:0:{best}:{tried}"):
    # What the best throw keeps, and what the one that was tried does.
    best: Cards
    tried: Cards


class ShowMeCards(Tap, id="show-me-cards:0:0:{written} {crib} {suits}"):
    # The starter is last. An id has no way to write a card without a suit, so `suits` says if they are real.
    written: Cards
    crib: bool
    suits: bool

    @classmethod
    def of(cls, hand: Cards, starter: Card, *, crib: bool) -> Self:
        seen: Counter[int] = Counter()
        written = []
        for card in (*hand, starter):
            written.append(Card(card.rank, card.suit or SUITS[seen[card.rank]]))
            seen[card.rank] += 1
        return cls(tuple(written), crib, bool(starter.suit))

    @property
    def cards(self) -> Cards:
        return self.written if self.suits else tuple(Card(card.rank, "") for card in self.written)
