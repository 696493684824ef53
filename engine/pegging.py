"""What a card scores in the play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Cards, value_of

LIMIT = 31


class Peg(NamedTuple):
    """The count after a card is laid, how many of its rank lie in a row, and the run that it ends."""

    total: int
    of_a_kind: int
    run: int

    @property
    def points(self) -> int:
        for_count = 2 if self.total in (15, LIMIT) else 0
        for_pairs = self.of_a_kind * (self.of_a_kind - 1)
        return for_count + for_pairs + self.run


def peg(ranks: Sequence[int]) -> Peg:
    """Score the last of these ranks, all laid since the count was last 0. The go is not included."""
    of_a_kind = 1
    while of_a_kind < len(ranks) and ranks[-1 - of_a_kind] == ranks[-1]:
        of_a_kind += 1
    run = next((length for length in range(len(ranks), 2, -1) if _is_run(ranks[-length:])), 0)
    return Peg(sum(map(value_of, ranks)), of_a_kind, run)


# Cached, because every redraw of a game scores each of its piles again.
@lru_cache(maxsize=4096)
def peg_cards(pile: Cards) -> Peg:
    return peg([card.rank for card in pile])


def _is_run(ranks: Sequence[int]) -> bool:
    return len(set(ranks)) == len(ranks) == max(ranks) - min(ranks) + 1


def count_of(pile: Cards) -> int:
    return sum(card.value for card in pile)


def playable(hand: Cards, pile: Cards) -> Cards:
    room = LIMIT - count_of(pile)
    return tuple(card for card in hand if card.value <= room)
