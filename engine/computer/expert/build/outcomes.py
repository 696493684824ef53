"""How deals come out between good players, and so the chance to win from every score."""

import numpy as np

from engine.computer.expert import odds, search
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    FIRST_KEEP,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    PONE,
    RANKS,
    SHOW,
    THROW_COPIES,
    Array,
)
from engine.computer.expert.search import DEAL_POINTS, Record, choose
from engine.computer.expert.tables import PEGS, TARGET, Tables


# Not cached: Numba would not notice a change in the search, which these call.
@compiled(cache=False)
def _peg(model: Record, job: Record, keep: int, dealers_keep: int, ahead: Array) -> tuple[int, int]:
    """Play the likeliest cards, and give the dealer's points and the pone's.

    `ahead[n]` gets the dealer's points at the moment when the pone reached n.
    """
    hands, points = [FIRST_KEEP + keep, FIRST_KEEP + dealers_keep], [0, 0]
    pile, turn, go = 0, PONE, False
    while hands[PONE] or hands[DEALER] or pile:
        mover, hand = turn, hands[turn]
        fitting = choose(
            model, job, pile, hand, 0 if go else min(3, model.size[hands[1 - turn]]), DEAL_POINTS
        )
        if fitting:
            rank = model.choices[hand, np.argmax(job.chances[:fitting])]
            scored, pile, hands[turn] = (
                model.points[pile, rank],
                model.next_pile[pile, rank],
                model.less[hand, rank],
            )
            go = go and pile != 0
            turn = turn if go else 1 - turn
        else:
            scored, pile, turn, go = int(go), 0 if go else pile, 1 - turn, not go
        before, points[mover] = points[mover], min(points[mover] + scored, PEGS - 1)
        if mover == PONE:
            ahead[before + 1 : points[PONE] + 1] = points[DEALER]
    return points[DEALER], points[PONE]


@compiled(cache=False)
def _peg_every_pair(model: Record, job: Record, facing: Array, pegging: Array, races: Array) -> None:
    ahead = np.zeros(PEGS, np.int8)
    for keep in range(KEEPS):
        for dealers_keep in range(KEEPS):
            dealer, pone = _peg(model, job, keep, dealers_keep, ahead)
            for role, mine, theirs in ((PONE, keep, dealers_keep), (DEALER, dealers_keep, keep)):
                pegging[role, mine, dealer, pone] += facing[role, mine, theirs]
                for pones_need in range(1, pone + 1):
                    races[role, mine, 1 : ahead[pones_need] + 1, pones_need] += facing[role, mine, theirs]


def fit_pegging(tables: Tables, facing: Array) -> None:
    tables.pegging[:] = tables.races[:] = 0
    _peg_every_pair(search.make_model(tables), search.make_job(), facing, tables.pegging, tables.races)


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


@compiled(cache=False)
def _solve_board(
    model: Record,
    job: Record,
    keeps: Array,
    dealers_keeps: Array,
    heels: Array,
    shows: Array,
    dealers_shows: Array,
) -> Array:
    deals = len(keeps)
    pegged, ahead = np.zeros((deals, 2), np.int8), np.zeros((deals, PEGS), np.int8)
    for deal in range(deals):
        pegged[deal] = _peg(model, job, keeps[deal], dealers_keeps[deal], ahead[deal])
    board = np.zeros((TARGET, TARGET))
    # The dealer always scores, so each cell needs only cells with a higher total.
    for total in range(2 * TARGET - 2, -1, -1):
        for dealer in range(max(0, total - TARGET + 1), min(total, TARGET - 1) + 1):
            pone, wins = total - dealer, 0.0
            for deal in range(deals):
                start = dealer + 2 * heels[deal]
                after, pones_after = start + pegged[deal, 0], pone + pegged[deal, 1]
                if pones_after >= TARGET:
                    wins += start + ahead[deal, TARGET - pone] >= TARGET
                elif after >= TARGET:
                    wins += 1
                elif pones_after + shows[deal] < TARGET:
                    after += dealers_shows[deal]
                    wins += 1 if after >= TARGET else 1 - board[pones_after + shows[deal], after]
            board[dealer, pone] = wins / deals
    return board


def fit_board(tables: Tables, deals: int, chance: np.random.Generator) -> None:
    tables.board = _solve_board(search.make_model(tables), search.make_job(), *_deal(tables, deals, chance))
