"""Learning how a good player pegs, from the expert's own search."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.computer.expert import habits, search
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import CHOICES, DEALER, FIRST_KEEP, HANDS, KEEPS, LESS, PONE, RANKS, Array
from engine.computer.expert.search import DEAL_POINTS, Record
from engine.computer.expert.tables import REPLIED, Tables

# In points. The expert's own choices stray about this far from the best for points, as the score bids.
SOFTNESS = 0.12
# What follows a card that is chosen less often than this is left to the habits.
UNLIKELY = 0.02
NEGLIGIBLE = 1.5e-4
# A player who looks one card ahead goes by the habits, but is this much surer of them.
SURENESS = 2
_WHOLE_KEEPS = np.arange(FIRST_KEEP, FIRST_KEEP + KEEPS)


def _job() -> Record:
    job = search.make_job()
    job["negligible"] = NEGLIGIBLE
    search.play_for_points(job)
    return job


def _softened(worths: dict[int, float]) -> Array:
    """By slot."""
    worth = np.array([worths[rank] for rank in sorted(worths)])
    liking = np.exp((worth - worth.max()) / SOFTNESS)
    return np.asarray(liking / liking.sum())


class _Seat:
    """A player's hand, and what they believe of the other."""

    def __init__(self, hand: int, odds: Array, left: Array = _WHOLE_KEEPS) -> None:
        self.hand, self.odds, self.left = hand, odds.copy(), left.copy()

    def see(self, model: Record, job: Record, pile: int, facing: int, laid: int) -> None:
        search.infer(model, job, self.left, self.odds, pile, min(facing, 3), DEAL_POINTS, laid)

    def chances(self, model: Record, job: Record, pile: int, go: bool = False) -> Array:
        return _softened(search.weigh_cards(model, job, self.left, self.odds, pile, self.hand, go))


def plain_openings(tables: Tables) -> Array:
    """The openings of a player who does not search. Each row adds up to the chance of coming to it."""
    model, job, found = search.make_model(tables), _job(), np.zeros_like(tables.openings)
    model["openings"] = job["slip"] = 0
    _follow_habits(model, job, found)
    return found


# Not cached: Numba would not notice a change in the search, which these call.
@compiled(cache=False)
def _by_habit(model: Record, job: Record, pile: int, hand: int, facing: int) -> Array:
    fitting = search.choose(model, job, pile, hand, facing, DEAL_POINTS)
    liking = job.chances[:fitting] ** SURENESS
    return np.asarray(liking / liking.sum())


@compiled(cache=False)
def _follow_habits(model: Record, job: Record, found: Array) -> None:
    for hand in range(FIRST_KEEP, FIRST_KEEP + KEEPS):
        for pile in range(REPLIED):
            first, facing = _by_habit(model, job, pile, hand, 3), 2 if pile else 3
            found[search.opening(model, pile, hand, 3), : len(first)] = first
            for slot, rank in enumerate(model.choices[hand, : len(first)]):
                rest = model.less[hand, rank]
                for answered in model.next_pile[model.next_pile[pile, rank]]:
                    second = _by_habit(model, job, answered, rest, facing)
                    found[search.opening(model, answered, rest, facing), : len(second)] = first[slot] * second


def searched_openings(tables: Tables, facing: Array) -> Array:
    """The best answer to the openings as they stand, for the first four cards of the play and every hand."""
    model, found = search.make_model(tables), np.zeros_like(tables.openings)

    def explore(job: Record, seat: _Seat, pile: int, laid: int, reach: float) -> None:
        """Choose a card on this pile, then meet each answer to each likely choice."""
        choices = [rank for rank in sorted(set(HANDS[seat.hand])) if tables.next_pile[pile, rank] >= 0]
        if laid >= 2 and len(choices) < 2:
            return
        chances = seat.chances(model, job, pile)
        found[search.opening(model, pile, seat.hand, 4 - (laid + 1) // 2), : len(chances)] = reach * chances
        for rank, chance in zip(choices, chances, strict=True):
            if laid < 2 and chance > UNLIKELY:
                after = int(tables.next_pile[pile, rank])
                meet(job, int(LESS[seat.hand, rank]), seat, after, laid + 1, chance)

    def meet(job: Record, hand: int, before: _Seat, pile: int, laid: int, reach: float) -> None:
        for answer in range(RANKS):
            seat = _Seat(hand, before.odds, before.left)
            seat.see(model, job, pile, len(HANDS[hand]), answer)
            if seat.odds.any():
                explore(job, seat, int(tables.next_pile[pile, answer]), laid + 1, reach)

    def work(keeps: range) -> None:
        job = _job()
        for keep in keeps:
            hand = FIRST_KEEP + keep
            explore(job, _Seat(hand, facing[PONE, keep]), 0, 0, 1)
            meet(job, hand, _Seat(hand, facing[DEALER, keep]), 0, 0, 1)

    threads = os.cpu_count() or 1
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, (range(first, KEEPS, threads) for first in range(threads))))
    return found


def fit_habits(tables: Tables, facing: Array, deals: int, chance: np.random.Generator) -> None:
    """Play deals by search, and fit the weights that best predict the choices after the opening."""
    model, job = search.make_model(tables), _job()
    choices: list[tuple[Array, Array]] = []
    for keep in chance.choice(KEEPS, deals, p=keep_chances(facing)):
        other = chance.choice(KEEPS, p=facing[PONE, keep])
        seats = [
            _Seat(FIRST_KEEP + keep, facing[PONE, keep]),
            _Seat(FIRST_KEEP + other, facing[DEALER, other]),
        ]
        _play_deal(tables, model, job, seats, chance, choices)
    features, targets = map(np.array, zip(*choices, strict=True))
    tables.habits = _conditional_logit(features, targets)


def keep_chances(facing: Array) -> Array:
    """The pone's, averaged over what the dealer may hold."""
    dealers = facing[PONE].mean(axis=0)
    return np.asarray(dealers @ facing[DEALER])


def _play_deal(
    tables: Tables,
    model: Record,
    job: Record,
    seats: list[_Seat],
    chance: np.random.Generator,
    choices: list[tuple[Array, Array]],
) -> None:
    pile, turn, go, laid = 0, PONE, False, 0
    while any(len(HANDS[seat.hand]) > 1 for seat in seats):
        mover, other = seats[turn], seats[1 - turn]
        facing = 0 if go else len(HANDS[other.hand])
        fitting = search.choose(model, job, pile, mover.hand, min(facing, 3), DEAL_POINTS)
        if not fitting:
            other.see(model, job, pile, facing, search.GO)
            pile, turn, go = 0 if go else pile, 1 - turn, not go
            continue
        chances = job["chances"][:fitting].copy()
        if laid >= 4 and fitting > 1:
            chances = mover.chances(model, job, pile, go)
            choices.append(
                (
                    _features(tables, pile, mover.hand, facing, fitting),
                    np.pad(chances, (0, 3 - fitting), constant_values=np.nan),
                )
            )
        rank = int(CHOICES[mover.hand, chance.choice(fitting, p=chances)])
        other.see(model, job, pile, facing, rank)
        mover.hand, pile, laid = int(LESS[mover.hand, rank]), int(tables.next_pile[pile, rank]), laid + 1
        go = go and pile != 0
        turn = turn if go else 1 - turn


def _features(tables: Tables, pile: int, hand: int, facing: int, fitting: int) -> Array:
    features, outlook = np.zeros((3, habits.WEIGHTS)), np.zeros((habits.PILE + 1, habits.OUTLOOK))
    for slot, rank in enumerate(CHOICES[hand, :fitting]):
        after = int(tables.next_pile[pile, rank])
        habits.outlook(tables.next_pile, tables.pile_points, tables.pile_count, after, facing, outlook)
        features[slot, : habits.OUTLOOK] = outlook[[habits.PILE, *set(HANDS[LESS[hand, rank]])]].sum(axis=0)
        features[slot, habits.POINTS] = tables.pile_points[pile, rank]
        features[slot, habits.BY_RANK + rank] = 1
    return features


def _conditional_logit(features: Array, targets: Array) -> Array:
    """Newton's method. `targets` is NaN for a slot that is no choice."""
    offered, targets = ~np.isnan(targets), np.nan_to_num(targets)
    weights = np.zeros(habits.WEIGHTS)
    for _ in range(20):
        liking = np.exp(features @ weights) * offered
        chances = liking / liking.sum(axis=1, keepdims=True)
        centred = features - (chances[..., None] * features).sum(axis=1, keepdims=True)
        # A slight pull toward 0 pins the ranks' weights, of which only the differences matter.
        slope = np.einsum("ns,nsf->f", targets, centred) - weights
        curve = np.tensordot(chances[..., None] * centred, centred, ((0, 1), (0, 1))) + np.eye(len(weights))
        weights += np.linalg.solve(curve, slope)
    return weights
