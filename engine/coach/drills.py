"""Practice questions. Each follows from its seed."""

from random import Random
from typing import NamedTuple

from engine.cards import PACK, Card, Cards
from engine.scoring import count_hand

# In points. A throw this near the best is marked right.
CLOSE_ENOUGH = 0.25


class CountDrill(NamedTuple):
    hand: Cards
    starter: Card
    crib: bool


class ThrowDrill(NamedTuple):
    hand: Cards
    dealing: bool


def count_drill(seed: int) -> CountDrill:
    """The best of a few random hands, since most have too little in them to be worth counting."""
    chance = Random(seed)
    crib = chance.random() < 0.25
    draws = [chance.sample(PACK, 5) for _ in range(4)]
    *hand, starter = max(draws, key=lambda cards: count_hand(cards[:4], cards[4]).total)
    return CountDrill(tuple(sorted(hand)), starter, crib)


def throw_drill(seed: int) -> ThrowDrill:
    chance = Random(seed)
    return ThrowDrill(tuple(sorted(chance.sample(PACK, 6))), chance.random() < 0.5)
