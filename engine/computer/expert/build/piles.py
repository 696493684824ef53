"""The play as an automaton: a pile is the count, and as much of its tail as could still score."""

import numpy as np

from engine.cards import RANKS, value_of
from engine.computer.expert.compiled import compilable, compiled
from engine.computer.expert.hands import Array
from engine.computer.expert.network import ANSWERS, COUNT, NO_CARD, THREAT, TOP, TRAITS
from engine.pegging import LIMIT, peg

_RANKS = len(RANKS)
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


@compiled()
def describe_piles(next_pile: Array, points: Array, counts: Array) -> Array:
    """[pile, trait]: these sort the piles into a few kinds, which can share the network's weights."""
    traits = np.zeros((len(next_pile), TRAITS), np.uint8)
    traits[0, TOP] = NO_CARD
    for pile in range(len(next_pile)):
        twos = larger = best = 0
        for rank in range(_RANKS):
            if next_pile[pile, rank] > 0:
                traits[next_pile[pile, rank], TOP] = rank
            twos += points[pile, rank] == 2
            larger += points[pile, rank] > 2
            best = max(best, points[pile, rank])
            traits[pile, rank] = _answer(next_pile, points, pile, rank)
        traits[pile, NO_CARD], traits[pile, COUNT] = ANSWERS - 1, counts[pile]
        traits[pile, THREAT] = (min(twos, 6) * 4 + min(larger, 3)) * 8 + min(best, 7)
    return traits


@compilable(inline=False)
def _answer(next_pile: Array, points: Array, pile: int, held: int) -> int:
    """What a held card would score after a go, and on how many of the replies it would score."""
    on_scoring = on_quiet = best = 0
    for reply in range(_RANKS):
        after = next_pile[pile, reply]
        if after > 0 and points[after, held] > 0:
            on_scoring += points[pile, reply] > 0
            on_quiet += points[pile, reply] == 0
            best = max(best, points[after, held])
    after_go = 0 if next_pile[pile, held] < 0 else min(max(points[pile, held], 1), 3)
    return ((after_go * 3 + min(on_scoring, 2)) * 6 + min(on_quiet, 5)) * 3 + (best > 2) + (best > 4)
