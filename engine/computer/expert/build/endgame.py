"""Learning how the endgame is thrown and played, by self-play.

Each choice in a deal is played out against the same hidden cards, and the network is moved toward the
differences in how they came out.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from engine.computer.expert import network
from engine.computer.expert.build.deals import SPLITS, Deal, deal, hands_of, shows_of, start_of, throw
from engine.computer.expert.build.outcomes import SOLVING_ORDER
from engine.computer.expert.compiled import compilable, compiled
from engine.computer.expert.hands import DEALER, PONE, Array
from engine.computer.expert.model import Model, make_model
from engine.computer.expert.network import FIRST_CARD_ROW, ROWS, SCALE, WIDTH, Rows
from engine.computer.expert.playout import (
    Hands,
    Shows,
    dealers_chance,
    draw,
    holding_of,
    lay,
    play_is_over,
    play_out,
)
from engine.computer.expert.policy import (
    SOFTNESS,
    PlayPolicy,
    card_rows,
    choose,
    make_policy,
    throw_rows,
    turn_rows,
)
from engine.computer.expert.tables import TARGET, Tables, in_endgame
from engine.computer.expert.turns import Turn, first_turn, need_of

RATE = 0.1
# Each row's steps shrink with the gradients that it has had. It starts as if it had had this much.
FIRST_SQUARES = 0.004
# In win chance. Choices about this near the best are the ones that it is worth learning to tell apart.
FOCUS = 0.05
# The other throws that are played out, for each player in each deal.
OTHER_THROWS = 2
# In win chance. Once the game is decided, a player still likes points.
POINT = 0.001
# Some cards are laid at random, so that the network also meets the positions that follow a mistake.
EXPLORATION = 0.03
# The deals between changes in the learning rate.
BATCH = 50_000

SCORES = np.array([scores for scores in SOLVING_ORDER if in_endgame(scores)])


class _Learner(NamedTuple):
    """AdaGrad, with one sum of squared gradients for each row of the network."""

    rate: float
    squares: Array
    # [for the score or for the cards, column]: working space.
    gradients: Array


def first_network(chance: np.random.Generator) -> Array:
    """Random features, none of which matters yet."""
    weights = np.zeros((ROWS, WIDTH), np.float32)
    weights[FIRST_CARD_ROW:] = chance.normal(0.01, 0.05, (ROWS - FIRST_CARD_ROW, WIDTH))
    weights[network.CRIB_ROW] = 0.1
    return weights


def train(tables: Tables, squares: Array, rates: Array, chance: np.random.Generator) -> None:
    """Play a batch of deals at each of these shares of the learning rate."""
    model, policy = make_model(tables), make_policy(to_the_score=True)
    # Most are played where the game is in doubt, and where pegging out is near.
    chances = tables.board[*SCORES.T]
    often = (np.sqrt(chances * (1 - chances)) + 0.03) / (2 * TARGET - SCORES.sum(axis=1) + 4)
    for rate in rates:
        learner = _Learner(RATE * rate, squares, np.zeros((2, WIDTH), np.float32))
        _train(model, policy, learner, chance.choice(SCORES, BATCH, p=often / often.sum()), chance)
    # As it will be stored, so that the board is solved for the very player that is shipped.
    tables.network = model.weights.astype(np.float16)


def solve_endgame(tables: Tables, deals: int, seed: int) -> None:
    """Fill in the endgame's part of the board. Each score gets the same deals, which keeps it smooth."""
    model, policy = make_model(tables), make_policy(to_the_score=True)
    for dealer, pone in SCORES:
        before = first_turn(TARGET - pone, TARGET - dealer)
        model.board[dealer, pone] = _mean_chance(model, policy, before, deals, np.random.default_rng(seed))
    tables.board = model.board.copy()


@compiled()
def _mean_chance(
    model: Model, policy: PlayPolicy, before: Turn, deals: int, chance: np.random.Generator
) -> float:
    total, pack, worths = 0.0, np.arange(52), np.zeros((2, SPLITS))
    for _ in range(deals):
        dealt = deal(pack, chance)
        splits = throw(model, before, dealt, worths, chance)
        shows = shows_of(dealt, splits)
        end = play_out(
            model, policy, start_of(before, dealt), hands_of(dealt, splits), shows, chance.random()
        )
        total += dealers_chance(model, end, shows)
    return total / deals


@compiled()
def _train(
    model: Model, policy: PlayPolicy, learner: _Learner, scores: Array, chance: np.random.Generator
) -> None:
    pack, worths = np.arange(52), np.zeros((2, SPLITS))
    for dealer, pone in scores:
        before, dealt = first_turn(TARGET - pone, TARGET - dealer), deal(pack, chance)
        splits = throw(model, before, dealt, worths, chance)
        _learn_throws(model, policy, learner, before, dealt, splits, worths, chance)
        _learn_play(
            model,
            policy,
            learner,
            start_of(before, dealt),
            hands_of(dealt, splits),
            shows_of(dealt, splits),
            chance,
        )


@compilable(inline=False)
def _reward(model: Model, policy: PlayPolicy, turn: Turn, hands: Hands, shows: Shows, luck: float) -> float:
    """The dealer's, when the deal is played out from here."""
    end = play_out(model, policy, turn, hands, shows, luck)
    lead = end.pone_need - end.dealer_need + shows.dealer + shows.crib - shows.pone
    return dealers_chance(model, end, shows) + POINT * lead


@compilable(inline=False)
def _learn_throws(
    model: Model,
    policy: PlayPolicy,
    learner: _Learner,
    before: Turn,
    dealt: Deal,
    splits: tuple[int, int],
    worths: Array,
    chance: np.random.Generator,
) -> None:
    start, luck = start_of(before, dealt), chance.random()
    made = _reward(model, policy, start, hands_of(dealt, splits), shows_of(dealt, splits), luck)
    for role in (PONE, DEALER):
        others = np.exp((worths[role] - worths[role].max()) / FOCUS) + 0.02
        others[splits[role]] = 0
        others /= others.sum()
        for _ in range(OTHER_THROWS):
            other, _ = draw(others, SPLITS, chance.random())
            tried = (splits[PONE], other) if role == DEALER else (other, splits[DEALER])
            gain = _reward(model, policy, start, hands_of(dealt, tried), shows_of(dealt, tried), luck) - made
            one, two = (
                _throw_inputs(model, before, dealt, tried, role),
                _throw_inputs(model, before, dealt, splits, role),
            )
            error = (gain if role == DEALER else -gain) - (
                _throw_value(model, one) - _throw_value(model, two)
            )
            for (for_score, for_keep, crib), share in ((one, error / 2), (two, -error / 2)):
                _nudge(model.weights, learner, for_score, for_keep, share)
                _nudge(model.weights, learner, for_score, (network.CRIB_ROW,), share * crib)


@compilable(inline=False)
def _throw_inputs(
    model: Model, before: Turn, dealt: Deal, splits: tuple[int, int], role: int
) -> tuple[Rows, Rows, float]:
    split = splits[role]
    return (
        throw_rows(before, role, dealt.shows[role, split]),
        network.keep_rows(role, dealt.keeps[role, split]),
        model.cribs[role, dealt.throws[role, split]],
    )


@compilable(inline=False)
def _throw_value(model: Model, inputs: tuple[Rows, Rows, float]) -> float:
    for_score, for_keep, crib = inputs
    crib_point = network.value(model.weights, for_score, (network.CRIB_ROW,))
    return network.value(model.weights, for_score, for_keep) + crib * crib_point


@compilable(inline=False)
def _learn_play(
    model: Model,
    policy: PlayPolicy,
    learner: _Learner,
    turn: Turn,
    hands: Hands,
    shows: Shows,
    chance: np.random.Generator,
) -> None:
    errors, shares = np.zeros(4), np.zeros(4)
    while not play_is_over(turn, hands):
        holding = holding_of(model, turn, hands, shows)
        fitting = choose(model, policy, turn, holding)
        laid, luck = draw(policy.chances, fitting, chance.random())
        most = 0
        for slot in range(fitting):
            most = max(most, model.points[turn.pile, model.choices[holding.hand, slot]])
        if most >= need_of(turn, turn.mover):
            return
        if fitting > 1:
            for_score, mean, total = turn_rows(model, turn, holding), 0.0, 0.0
            for slot in range(fitting):
                shares[slot] = policy.chances[slot] ** (SOFTNESS / FOCUS) + 0.05
                total += shares[slot]
            for slot in range(fitting):
                after, rest = lay(model, turn, hands, slot)
                reward = _reward(model, policy, after, rest, shows, luck)
                expected = network.value(model.weights, for_score, card_rows(model, turn, holding, slot))
                errors[slot] = (reward if turn.mover == DEALER else -reward) - expected
                mean += shares[slot] / total * errors[slot]
            for slot in range(fitting):
                error = 2 * shares[slot] / total * (errors[slot] - mean)
                _nudge(model.weights, learner, for_score, card_rows(model, turn, holding, slot), error)
            if chance.random() < EXPLORATION:
                laid = int64(fitting * chance.random())
        turn, hands = lay(model, turn, hands, laid)


@compilable(inline=False, any_order=True)
def _nudge(weights: Array, learner: _Learner, for_score: Rows, for_cards: Rows, error: float) -> None:
    """Move the value of these inputs in the direction of `error`."""
    gradients, size, zero = learner.gradients, np.float32(SCALE * error), np.float32(0)
    for column in range(WIDTH):
        feature = network.summed(weights, for_cards, column)
        gradients[0, column] = size * max(feature, zero)
        gradients[1, column] = size * network.summed(weights, for_score, column) * np.float32(feature > zero)
    _descend(weights, learner, for_score, gradients[0])
    _descend(weights, learner, for_cards, gradients[1])


@compilable(any_order=True)
def _descend(weights: Array, learner: _Learner, rows: Rows, gradient: Array) -> None:
    square = np.float32(0)
    for column in range(WIDTH):
        square += gradient[column] * gradient[column]
    squares = learner.squares
    for row in rows:
        squares[row] += square / WIDTH
        size = np.float32(learner.rate / np.sqrt(FIRST_SQUARES + squares[row]))
        # With a constant length this would be unrolled, and not vectorised.
        for column in range(len(gradient)):
            weights[np.uint32(row), column] += size * gradient[column]
