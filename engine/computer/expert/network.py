"""A small network that says what a card or a keep is worth to a player near the end of the game.

Each input selects a row of weights. The rows for the cards add up to features of what may happen in the play,
and the rows for the score add up to how much each feature matters. The value is the product of the two, in
win chance. Only the differences between one player's choices mean anything.
"""

from itertools import accumulate

import numpy as np

from engine.computer.expert.compiled import compilable
from engine.computer.expert.hands import FIRST_KEEP, HANDS, KEEPS, RANKS, Array
from engine.computer.expert.tables import ENDGAME_NEED

Rows = tuple[int, ...]

WIDTH = 32
# Keeps both kinds of weight at about the same size, so that one learning rate suits them.
SCALE = 0.1

# Where two needs share a row, the larger ones go in bands.
_NEEDS = ENDGAME_NEED + 1
_BAND = np.searchsorted([*range(11), 12, 14, 16, 19, 22, 26], np.arange(_NEEDS))
_BANDS, _RACE = int(_BAND[-1]) + 1, 8
# The pone and the dealer in the play, and then each at the throw.
_SEATS = 4

# A pile's traits: one for a held card of each rank, one for no card, and then its own.
NO_CARD, COUNT, TOP, THREAT, TRAITS = range(RANKS, RANKS + 5)
_CARDS, _COUNTS, _THREATS, ANSWERS = RANKS + 1, 31, 7 * 4 * 8, 4 * 3 * 6 * 3 + 1

# The first row of each kind of input.
(
    _BY_NEED,
    _BY_OTHERS_NEED,
    _BY_SHORTFALL,
    _BY_NEEDS,
    _BY_SHORTFALL_AND_OTHERS_NEED,
    _BY_SHORTFALL_AND_NEED,
    _BY_RACE,
    FIRST_CARD_ROW,
    _BY_STAGE_AND_COUNT,
    _BY_COUNT_AND_TOP,
    _BY_THREAT,
    _BY_REST,
    _BY_COUNT_AND_HELD,
    _BY_TOP_AND_HELD,
    _BY_ANSWER,
    _BY_KEEP,
    _BY_TWO_KEPT,
    _BY_ONE_KEPT,
    CRIB_ROW,
    ROWS,
) = accumulate(
    (
        *[_SEATS * _NEEDS] * 3,
        *[_SEATS * _BANDS**2] * 3,
        _SEATS * 3 * _RACE**2,
        3 * 15,
        3 * 4 * _COUNTS,
        _COUNTS * _CARDS,
        2 * _THREATS,
        FIRST_KEEP,
        3 * _COUNTS * _CARDS,
        _CARDS * _CARDS,
        2 * ANSWERS,
        2 * KEEPS,
        2 * RANKS**2,
        2 * RANKS,
        1,
    ),
    initial=0,
)
_KEPT = np.array(HANDS[FIRST_KEEP:], np.int8)


@compilable(any_order=True)
def value(weights: Array, for_score: Rows, for_cards: Rows) -> float:
    total = np.float32(0)
    for column in range(WIDTH):
        total += summed(weights, for_score, column) * max(summed(weights, for_cards, column), np.float32(0))
    return float(SCALE * total)


@compilable(any_order=True)
def summed(weights: Array, rows: Rows, column: int) -> np.float32:
    total = np.float32(0)
    for row in rows:
        # Unsigned, or Numba would test each index for being negative.
        total += weights[np.uint32(row), column]
    return total


@compilable()
def score_rows(role: int, held: int, need: int, others_need: int, show: int) -> Rows:
    """For a player who holds this many cards, and whose hand will count `show`."""
    seat, stage = (role + 2, 0) if held > 4 else (role, held - 2)
    # What is still to be found, by pegging or in the crib, after the hand is counted.
    shortfall = max(need - show, 0)
    own, other, short = _BAND[need], _BAND[others_need], _BAND[shortfall]
    race = (min(need, _RACE) - 1) * _RACE + min(others_need, _RACE) - 1
    return (
        _BY_NEED + seat * _NEEDS + need,
        _BY_OTHERS_NEED + seat * _NEEDS + others_need,
        _BY_SHORTFALL + seat * _NEEDS + shortfall,
        _BY_NEEDS + (seat * _BANDS + own) * _BANDS + other,
        _BY_SHORTFALL_AND_OTHERS_NEED + (seat * _BANDS + short) * _BANDS + other,
        _BY_SHORTFALL_AND_NEED + (seat * _BANDS + short) * _BANDS + own,
        _BY_RACE + (seat * 3 + stage) * _RACE**2 + race,
    )


@compilable()
def pile_rows(traits: Array, points: int, stage: int, facing: int, rest: int) -> Rows:
    """For a card that scores `points`, and leaves a pile with these traits and the hand `rest`."""
    count = traits[COUNT]
    return (
        FIRST_CARD_ROW + stage * 15 + points,
        _BY_STAGE_AND_COUNT + (stage * 4 + facing) * _COUNTS + count,
        _BY_COUNT_AND_TOP + count * _CARDS + traits[TOP],
        _BY_THREAT + (facing > 0) * _THREATS + traits[THREAT],
        _BY_REST + rest,
    )


@compilable()
def held_rows(traits: Array, stage: int, facing: int, rank: int) -> Rows:
    """For a card that is still held after that, or -1 for none."""
    held = NO_CARD if rank < 0 else rank
    return (
        _BY_COUNT_AND_HELD + (stage * _COUNTS + traits[COUNT]) * _CARDS + held,
        _BY_TOP_AND_HELD + traits[TOP] * _CARDS + held,
        _BY_ANSWER + (facing > 0) * ANSWERS + traits[held],
    )


@compilable()
def keep_rows(role: int, keep: int) -> Rows:
    """For the keep itself, each of its cards, and each two of them."""
    a, b, c, d = _KEPT[keep, 0], _KEPT[keep, 1], _KEPT[keep, 2], _KEPT[keep, 3]
    one, two = _BY_ONE_KEPT + role * RANKS, _BY_TWO_KEPT + role * RANKS**2
    with_a, with_b, with_c = two + a * RANKS, two + b * RANKS, two + c * RANKS
    whole = _BY_KEEP + role * KEEPS + keep
    return (
        whole,
        one + a,
        one + b,
        one + c,
        one + d,
        with_a + b,
        with_a + c,
        with_a + d,
        with_b + c,
        with_b + d,
        with_c + d,
    )
