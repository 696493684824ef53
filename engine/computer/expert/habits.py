"""How a good player chooses a card once the opening is past: a softmax over a few features.

The features are set out here. Their weights are fitted to the expert's own play by the builder.
"""

import numpy as np

from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import RANKS, Array

# Of the pile that a card would leave: the reply's expected points, and the chance of a go.
DANGER, GO = 0, 1
# Of each card still held after that: its expected points next turn, and the chances that it then will not
# fit, will fit after a go, or will fit on a count so high that it should earn one.
COUNTER, STUCK, FOLLOWS, CLOSES = 2, 3, 4, 5
OUTLOOK = 6
# The weights go on with one for the card's own points, and one for each rank.
POINTS, BY_RANK = OUTLOOK, OUTLOOK + 1
WEIGHTS = BY_RANK + RANKS
# The row of an outlook that is about the pile itself. The rows before it are for a held card of each rank.
PILE = RANKS
MOST_POINTS = 14


@compiled()
def outlook(next_pile: Array, points: Array, counts: Array, pile: int, theirs: int, features: Array) -> None:
    """Fill `features` for leaving `pile` to a player who has `theirs` random cards, and lays the best."""
    features[:] = 0
    no_better = 1.0
    # The ranks in classes, from the highest scoring down. The reply comes from the first class held.
    ranks_left = RANKS
    for score in range(MOST_POINTS, -1, -1):
        in_class = 0
        for reply in range(RANKS):
            in_class += next_pile[pile, reply] >= 0 and points[pile, reply] == score
        if in_class == 0:
            continue
        ranks_left -= in_class
        none_so_good = (ranks_left / RANKS) ** theirs
        chance, no_better = (no_better - none_so_good) / in_class, none_so_good
        features[PILE, DANGER] += chance * in_class * score
        for reply in range(RANKS):
            after = next_pile[pile, reply]
            if after <= 0 or points[pile, reply] != score:
                continue
            for held in range(RANKS):
                last = next_pile[after, held]
                if last < 0:
                    features[held, STUCK] += chance
                else:
                    features[held, COUNTER] += chance * points[after, held]
                    features[held, CLOSES] += chance * (counts[last] > 21)
    features[PILE, GO] = no_better
    for held in range(RANKS):
        if next_pile[pile, held] >= 0:
            features[held, COUNTER] += no_better * points[pile, held]
            features[held, FOLLOWS] = no_better


@compiled()
def tabulate(next_pile: Array, points: Array, counts: Array, weights: Array, factors: Array) -> None:
    """Fill `factors[pile, theirs, row]`, so that the search multiplies where a softmax would exponentiate."""
    features = np.zeros((PILE + 1, OUTLOOK))
    for pile in range(len(next_pile)):
        for theirs in range(4):
            outlook(next_pile, points, counts, pile, theirs, features)
            for row in range(PILE + 1):
                total = 0.0
                for feature in range(OUTLOOK):
                    total += features[row, feature] * weights[feature]
                factors[pile, theirs, row] = np.exp(total)
