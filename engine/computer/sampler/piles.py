"""The piles of the play, and what the club player expects to be answered with on each."""

from functools import cache
from math import comb
from typing import Annotated

import numpy as np

from engine.computer.expert.compiled import Record
from engine.computer.expert.hands import RANKS, Array
from engine.computer.expert.model import PILES
from engine.computer.expert.tables import load_tables
from engine.computer.sampler.shows import COPIES

MOST_HELD = 4
# Roughly how many cards a player has not seen.
UNSEEN = 44


class Piles(Record):
    # [pile, rank], as in `Tables`.
    next_pile: Annotated[Array, np.int32, (PILES, RANKS)]
    points: Annotated[Array, np.int8, (PILES, RANKS)]
    # [pile, cards held]: the mean of the best reply from that many random cards. A go is worth -1.
    reply: Annotated[Array, np.float32, (PILES, MOST_HELD + 1)]
    # [pile]: the most that any reply scores.
    best_reply: Annotated[Array, np.int8, (PILES,)]


@cache
def load_piles() -> Piles:
    tables, piles = load_tables(), Piles.zeros()
    size = len(tables.next_pile)
    piles.next_pile[:size], piles.points[:size] = tables.next_pile, tables.pile_points
    piles.best_reply[:size] = tables.pile_points.max(axis=1)
    piles.reply[:size] = _mean_replies(tables.next_pile, tables.pile_points)
    return piles


def _mean_replies(next_pile: Array, points: Array) -> Array:
    worth = np.where(next_pile < 0, -1, points)
    copies = np.full(points.shape, COPIES, np.int8)
    for rank in range(RANKS):
        # The cards on top of the pile are not there to be held.
        topped = next_pile[next_pile[:, rank] > 0, rank]
        copies[topped, rank] = COPIES - 1 - (points[topped, rank] >= 6) - (points[topped, rank] >= 12)
    hands = np.array(
        [[comb(cards, held) for held in range(MOST_HELD + 1)] for cards in range(COPIES * RANKS + 1)],
        np.float32,
    )
    # The best reply passes each of these levels, unless every card held is at it or below.
    levels, every_hand = range(-1, worth.max()), hands[copies.sum(axis=1)]
    passed = (1 - hands[(copies * (worth <= level)).sum(axis=1)] / every_hand for level in levels)
    return np.asarray(sum(passed) - 1)
