"""The play as an automaton: a pile is the count, and as much of its tail as could still score."""

import numpy as np

from engine.cards import RANKS, value_of
from engine.computer.expert.hands import Array
from engine.pegging import LIMIT, peg

Ranks = tuple[int, ...]


def build_piles() -> tuple[Array, Array, Array]:
    """The next pile and the points for each pile and rank, and each pile's count."""
    piles: list[tuple[int, Ranks]] = [(0, ())]
    numbers = {piles[0]: 0}
    moves = []
    for count, tail in piles:  # the list grows as new piles are found
        for rank in RANKS:
            total, laid = count + value_of(rank), (*tail, rank)
            if total > LIMIT:
                moves.append((-1, 0))
                continue
            pile = piles[0] if total == LIMIT else (total, _live_tail(total, laid))
            if pile not in numbers:
                numbers[pile] = len(piles)
                piles.append(pile)
            moves.append((numbers[pile], peg(laid)._replace(total=total).points))
    table = np.array(moves).reshape(len(piles), len(RANKS), 2)
    counts = np.array([count for count, _ in piles], np.int8)
    return table[..., 0].astype(np.int32), table[..., 1].astype(np.int8), counts


def _live_tail(count: int, laid: Ranks) -> Ranks:
    # The first three cards are kept whole, so that the opening's piles are numbered by them.
    if len(laid) <= 3 and count == sum(map(value_of, laid)):
        return laid
    return next(tail for start in range(len(laid)) if _could_score(count, tail := laid[start:]))


def _could_score(count: int, tail: Ranks) -> bool:
    """Whether all of these could be part of a pair or run that is still to come."""
    if len(set(tail)) == 1:
        return True
    gaps = set(range(min(tail), max(tail))) - set(tail)
    return len(set(tail)) == len(tail) and count + sum(map(value_of, gaps)) <= LIMIT
