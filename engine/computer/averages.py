"""What a hand or a throw is worth on average, before the starter is turned."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from engine.cards import JACK, RANKS, SUITS, Cards
from engine.rules import CRIB_SIZE
from engine.scoring import count_ranks, flush_points, nobs_points


def hand_average(kept: Cards, starters: Cards) -> float:
    """The exact mean over these starters, flush and nobs included."""
    ranks = [card.rank for card in kept]
    total = sum(
        count_ranks(tuple(sorted([*ranks, starter.rank]))).total
        + flush_points(kept, starter)
        + nobs_points(kept, starter)
        for starter in starters
    )
    return total / len(starters)


@cache
def crib_average(thrown: tuple[int, ...]) -> float:
    """The mean crib with these ranks in it, when the rest come at random. Flushes are too rare to count."""
    left = {rank: len(SUITS) - thrown.count(rank) for rank in RANKS}
    total, cribs = 0.0, 0
    # Apart from nobs, the starter counts like any other card, so it is drawn with them.
    drawn = CRIB_SIZE + 1 - len(thrown)
    for others in combinations_with_replacement(RANKS, drawn):
        ways = prod(comb(left[rank], copies) for rank, copies in Counter(others).items())
        if ways:
            total += ways * count_ranks(tuple(sorted(thrown + others))).total
            cribs += ways
    pack = sum(left.values())
    # His nobs: the jacks expected in the crib, times the chance that the starter is of a jack's suit.
    jacks = thrown.count(JACK) + (drawn - 1) * left[JACK] / pack
    return total / cribs + jacks * (len(RANKS) - 1) / (pack + 1)
