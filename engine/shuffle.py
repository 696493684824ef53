"""A shuffle that anyone can check: every cut and pack of a game follows from one secret.

The procedure is part of the written-game format (docs/formats.md), so it must never change.
"""

import hashlib
import hmac

from engine.actions import DealCards
from engine.cards import PACK, Card, Cards
from engine.events import Cut
from engine.rules import Rules

SECRET_BYTES = 32


def fingerprint(secret: bytes) -> str:
    """Shown before the first deal, to prove afterwards that the secret was not changed."""
    return hashlib.sha256(secret).hexdigest()


def shuffled(secret: bytes, label: str) -> Cards:
    """Sort the pack by a keyed hash of each card. No order is favoured, since 256-bit keys do not tie."""
    return tuple(sorted(PACK, key=lambda card: hmac.digest(secret, f"{label} {card}".encode(), "sha256")))


def cut_for_deal(secret: bytes, rules: Rules) -> tuple[int, tuple[Cut, ...]]:
    """The first dealer, and each round of cuts. The lowest rank deals, and those tied for it cut again."""
    cuts: list[Cut] = []
    seats = list(range(rules.seats))
    while len(seats) > 1:
        cut = tuple(zip(seats, shuffled(secret, f"cut {len(cuts) + 1}"), strict=False))
        cuts.append(cut)
        lowest = min(card.rank for _, card in cut)
        seats = [seat for seat, card in cut if card.rank == lowest]
    return seats[0], tuple(cuts)


def deal_pack(secret: bytes, rules: Rules, number: int, dealer: int) -> tuple[DealCards, Card]:
    """Deal singly from the dealer's left, then to the crib. The next card is the starter."""
    pack = shuffled(secret, f"deal {number}")
    in_hands = rules.seats * rules.dealt
    order = rules.around_from(dealer)
    hands = tuple(pack[order.index(seat) : in_hands : rules.seats] for seat in range(rules.seats))
    *crib, starter = pack[in_hands : in_hands + rules.crib_from_pack + 1]
    return DealCards(hands, tuple(crib)), starter
