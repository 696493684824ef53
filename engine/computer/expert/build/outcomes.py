"""How deals come out when they are played for points, and so the chance to win before the endgame."""

from itertools import product

import numpy as np

from engine.computer.expert import odds
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    FIRST_KEEP,
    HEELS,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    PONE,
    RANKS,
    SHOW,
    THROW_COPIES,
    Array,
)
from engine.computer.expert.model import Model, make_model
from engine.computer.expert.playout import Shows, holding_of, lay, play_is_over
from engine.computer.expert.policy import PlayPolicy, choose, make_policy
from engine.computer.expert.tables import PEGS, TARGET, Tables, in_endgame
from engine.computer.expert.turns import FAR, first_turn

# Every dealer's score and pone's. The dealer always scores, so a deal leads only to earlier ones.
SOLVING_ORDER = sorted(product(range(TARGET), range(TARGET)), key=sum, reverse=True)


@compiled()
def _peg(model: Model, policy: PlayPolicy, keep: int, dealers_keep: int) -> tuple[int, int]:
    """Play the likeliest cards, and give the dealer's points and the pone's."""
    turn, hands = first_turn(FAR, FAR), (FIRST_KEEP + keep, FIRST_KEEP + dealers_keep)
    while not play_is_over(turn, hands):
        fitting = choose(model, policy, turn, holding_of(model, turn, hands, Shows(0, 0, 0)))
        turn, hands = lay(model, turn, hands, int(policy.chances[:fitting].argmax()) if fitting else -1)
    return min(FAR - turn.dealer_need, PEGS - 1), min(FAR - turn.pone_need, PEGS - 1)


@compiled()
def _peg_every_pair(model: Model, policy: PlayPolicy, facing: Array, pegging: Array) -> None:
    for keep in range(KEEPS):
        for dealers_keep in range(KEEPS):
            dealer, pone = _peg(model, policy, keep, dealers_keep)
            pegging[PONE, keep, dealer, pone] += facing[PONE, keep, dealers_keep]
            pegging[DEALER, dealers_keep, dealer, pone] += facing[DEALER, dealers_keep, keep]


def fit_pegging(tables: Tables, facing: Array) -> None:
    tables.pegging[:] = 0
    _peg_every_pair(make_model(tables), make_policy(), facing, tables.pegging)


def _deal(tables: Tables, deals: int, chance: np.random.Generator) -> tuple[Array, ...]:
    """Random deals: each role's keep, whether the starter is a jack, the pone's show and the dealer's."""
    pack = np.full(RANKS, 4)
    splits = []
    for role in (PONE, DEALER):
        chances = odds.their_splits(tables.throws[role], pack).astype(float)
        drawn = chance.choice(chances.size, deals, p=chances.ravel() / chances.sum())
        splits.append(np.unravel_index(drawn, chances.shape))
    sixes = [KEEP_COPIES[keep] + THROW_COPIES[throw] for _, keep, throw in splits]
    # The hands were drawn from two packs. Keep each deal as often as its 13 cards would all be different.
    starter = chance.integers(RANKS, size=deals)
    apart = (4 - (sixes[PONE] + sixes[DEALER])[np.arange(deals), starter]) / 4
    for taken in range(4):
        apart *= np.where(sixes[DEALER] > taken, (4 - sixes[PONE] - taken).clip(0) / (4 - taken), 1).prod(
            axis=1
        )
    real = chance.random(deals) < apart

    def show(keep: Array, flush: Array | int) -> Array:
        nobs = (chance.integers(4, size=deals) < KEEP_COPIES[keep, JACKS]) & (starter != JACKS)
        return np.asarray(SHOW[keep, starter] + nobs + flush * (4 + (chance.random(deals) < 0.2)))

    (flush, keep, throw), (dealers_flush, dealers_keep, dealers_throw) = splits
    dealers_show = show(dealers_keep, dealers_flush) + show(CRIB[throw, dealers_throw], 0)
    return tuple(
        column[real] for column in (keep, dealers_keep, starter == JACKS, show(keep, flush), dealers_show)
    )


@compiled()
def _dealers_chance(board: Array, dealer: int, pone: int, outcomes: Array) -> float:
    """Before the endgame only one player could peg out, so the order of the pegging does not matter."""
    wins = 0.0
    for deal in range(len(outcomes)):
        pegged, pones_points, shown = outcomes[deal, 0], outcomes[deal, 1], outcomes[deal, 2]
        if dealer + pegged >= TARGET:
            wins += 1
        elif pone + pones_points < TARGET:
            after = dealer + pegged + shown
            wins += 1 if after >= TARGET else 1 - board[pone + pones_points, after]
    return wins / len(outcomes)


def fit_board(tables: Tables, deals: int, chance: np.random.Generator) -> None:
    """Fill in the board before the endgame, whose part must be there already."""
    model, policy = make_model(tables), make_policy()
    keeps, dealers_keeps, heels, shows, dealers_shows = _deal(tables, deals, chance)
    dealers, pones = np.array([_peg(model, policy, *two) for two in zip(keeps, dealers_keeps, strict=True)]).T
    outcomes = np.column_stack([HEELS * heels + dealers, pones + shows, dealers_shows])
    for dealer, pone in SOLVING_ORDER:
        if not in_endgame((dealer, pone)):
            tables.board[dealer, pone] = _dealers_chance(tables.board, dealer, pone, outcomes)
