"""How a good player is taken to choose: for points in most of the game, and to the score at its end."""

from typing import Annotated, NamedTuple

import numpy as np
from numba import int64

from engine.computer.expert import network
from engine.computer.expert.compiled import Record, compilable, compiled
from engine.computer.expert.habits import PILE
from engine.computer.expert.hands import KEEPS, Array
from engine.computer.expert.model import Model
from engine.computer.expert.network import SCALE, WIDTH, Rows
from engine.computer.expert.odds import POINTS
from engine.computer.expert.tables import HANDS_OF_THREE, OPENED, REPLIED, THIRD
from engine.computer.expert.turns import Turn, count_fitting, need_of

# In win chance. A player who plays to the score strays about this far from the best choice.
SOFTNESS = 0.012
# What the starter adds to a flush is left out.
FLUSH = 4
DEALT = 6


class PlayPolicy(Record):
    to_the_score: Annotated[bool, np.bool_]
    # How often a card is chosen at random.
    slip: Annotated[float, np.float64]
    # By slot: the answer of the last call to `choose`.
    chances: Annotated[Array, np.float64, (4,)]


def make_policy(*, to_the_score: bool = False, slip: float = 0) -> PlayPolicy:
    policy = PlayPolicy.zeros()
    policy.to_the_score, policy.slip = to_the_score, slip
    return policy


class Holding(NamedTuple):
    """What the mover knows besides the turn."""

    hand: int
    # What their keep will count. Only a player who plays to the score minds it.
    show: int
    others_cards: int


@compilable()
def choose(model: Model, policy: PlayPolicy, turn: Turn, holding: Holding) -> int:
    """Put in `policy.chances` how likely the mover is to lay each choice, and give how many of them fit."""
    fitting, chances = count_fitting(model, turn.pile, holding.hand), policy.chances
    if fitting < 2:
        chances[0] = 1
        return fitting
    if policy.to_the_score:
        _like_for_the_score(model, policy, turn, holding, fitting)
    else:
        _like_for_points(model, policy, turn, holding, fitting)
    total = 0.0
    for slot in range(fitting):
        if model.points[turn.pile, model.choices[holding.hand, slot]] >= need_of(turn, turn.mover):
            chances[slot] = 1e30
        total += chances[slot]
    for slot in range(fitting):
        chances[slot] = (1 - policy.slip) * chances[slot] / total + policy.slip / fitting
    return fitting


@compilable()
def answering(turn: Turn, holding: Holding) -> int:
    """How many cards could answer. Four are treated as three."""
    return 0 if turn.go else min(holding.others_cards, 3)


@compilable()
def opening(model: Model, pile: int, hand: int, facing: int) -> int:
    """The row of the openings for this turn, or -1 if the opening is past."""
    size = model.cards_in[hand]
    among = hand - int64(model.first_of_size[size])
    if size == 4:
        return int(pile * KEEPS + among)
    if size == 3 and REPLIED <= pile < OPENED and facing == (3 if pile < THIRD else 2):
        return int(REPLIED * KEEPS + (pile - REPLIED) * HANDS_OF_THREE + among)
    return -1


@compilable()
def _like_for_points(model: Model, policy: PlayPolicy, turn: Turn, holding: Holding, fitting: int) -> None:
    pile, hand, facing = turn.pile, holding.hand, answering(turn, holding)
    row, openings = opening(model, pile, hand, facing), model.openings
    if row >= 0 and openings[row, 0] | openings[row, 1] | openings[row, 2] | openings[row, 3] > 0:
        for slot in range(fitting):
            policy.chances[slot] = openings[row, slot]
        return
    for slot in range(fitting):
        rank = model.choices[hand, slot]
        after, rest = model.next_pile[pile, rank], model.less[hand, rank]
        liking = model.by_points[model.points[pile, rank]] * model.by_rank[rank]
        liking *= model.factors[after, facing, PILE]
        for other in range(model.cards_in[rest]):
            if model.choices[rest, other] >= 0:
                liking *= model.factors[after, facing, model.choices[rest, other]]
        policy.chances[slot] = liking


@compilable(inline=False)
def _like_for_the_score(model: Model, policy: PlayPolicy, turn: Turn, holding: Holding, fitting: int) -> None:
    for_score, best = turn_rows(model, turn, holding), -np.inf
    for slot in range(fitting):
        policy.chances[slot] = network.value(model.weights, for_score, card_rows(model, turn, holding, slot))
        best = max(best, policy.chances[slot])
    for slot in range(fitting):
        policy.chances[slot] = np.exp((policy.chances[slot] - best) / SOFTNESS)


@compilable()
def turn_rows(model: Model, turn: Turn, holding: Holding) -> Rows:
    need, others_need = need_of(turn, turn.mover), need_of(turn, 1 - turn.mover)
    return network.score_rows(
        turn.mover, int64(model.cards_in[holding.hand]), need, others_need, holding.show
    )


@compilable()
def card_rows(model: Model, turn: Turn, holding: Holding, slot: int) -> Rows:
    rank, facing = model.choices[holding.hand, slot], answering(turn, holding)
    traits, rest = model.pile_traits[model.next_pile[turn.pile, rank]], model.less[holding.hand, rank]
    stage = model.cards_in[rest] - 1
    return (
        network.pile_rows(traits, model.points[turn.pile, rank], stage, facing, rest)
        + network.held_rows(traits, stage, facing, model.choices[rest, 0])
        + network.held_rows(traits, stage, facing, model.choices[rest, 1])
        + network.held_rows(traits, stage, facing, model.choices[rest, 2])
    )


@compilable()
def throw_rows(start: Turn, role: int, show: int) -> Rows:
    return network.score_rows(role, int64(DEALT), need_of(start, role), need_of(start, 1 - role), show)


@compiled(any_order=True)
def weigh_keeps(model: Model, before: Turn, role: int, keeps: Array, flushes: Array) -> Array:
    """To a player who throws to the score: the worth of each keep, and of a point in the crib with it.

    Each is `network.value`, averaged over what the keep may count.
    """
    weights, need, zero = model.weights, need_of(before, role), np.float32(0)
    # [show, column]: how much each feature matters. Shows that count out are all alike.
    matters = np.empty((need + 1, WIDTH), np.float32)
    for show in range(need + 1):
        for_score = throw_rows(before, role, show)
        for column in range(WIDTH):
            matters[show, column] = network.summed(weights, for_score, column)
    found, mean = np.empty((2, len(keeps))), np.empty(WIDTH, np.float32)
    for at in range(len(keeps)):
        mean[:] = 0
        for points in range(POINTS):
            chance, show = model.show_chances[keeps[at], points], min(points + FLUSH * flushes[at], need)
            if chance > 0:
                for column in range(WIDTH):
                    mean[column] += chance * matters[show, column]
        for_keep, worth, crib_point = network.keep_rows(role, keeps[at]), zero, zero
        for column in range(WIDTH):
            worth += mean[column] * max(network.summed(weights, for_keep, column), zero)
            crib_point += mean[column] * max(weights[network.CRIB_ROW, column], zero)
        found[0, at], found[1, at] = SCALE * worth, SCALE * crib_point
    return found
