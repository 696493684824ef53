"""Searching the play to its end, against every hand that the opponent might hold.

The opponent's possible hands travel together as a weighted list, and each card that they might lay splits
it. We choose one card for a whole list, so the search never acts on more than we could know.

Compiled code takes two NumPy records, which pass as plain pointers: the `model`, and this search's `job`.
"""

from typing import Any

import numba
import numpy as np
from numba import int64

from engine.computer.expert import habits
from engine.computer.expert.compiled import compiled
from engine.computer.expert.habits import PILE
from engine.computer.expert.hands import CHOICES, FIRST_OF_SIZE, HANDS, KEEPS, LESS, RANKS, Array
from engine.computer.expert.tables import HANDS_OF_THREE, OPENED, OPENINGS, REPLIED, THIRD, Tables

Record = Any

# Room for the automaton's piles, and for the most points that one side can add in the play, and in all.
PILES, PLAY_POINTS, DEAL_POINTS = 70_000, 48, 84
# The opponent lays four cards at most, and can say go before each.
DEPTHS = 10
# One list for each rank that the opponent might lay, and one for a go.
GO = RANKS
LISTS = RANKS + 1
# How often the opponent is taken to choose at random, unless a job says otherwise.
SLIP = 0.02
# A whole hand is worth following at this many times the weight that a line of play is.
THINNING = 4

MODEL = np.dtype(
    [
        ("next_pile", np.int32, (PILES, RANKS)),
        ("points", np.int8, (PILES, RANKS)),
        ("choices", np.int8, (len(HANDS), 4)),
        ("less", np.int16, (len(HANDS), RANKS)),
        ("size", np.int8, (len(HANDS),)),
        ("first_of_size", np.int16, (5,)),
        ("openings", np.uint8, (OPENINGS, 4)),
        ("factors", np.float32, (PILES, 4, PILE + 1)),
        ("by_points", np.float32, (habits.MOST_POINTS + 1,)),
        ("by_rank", np.float32, (RANKS,)),
    ],
    align=True,
)
JOB = np.dtype(
    [
        # The points that would peg out, for us and for them.
        ("need", np.int64),
        ("their_need", np.int64),
        # [our points in the play, theirs in the play and their hand]: what that is worth to us.
        ("ending", np.float64, (PLAY_POINTS, DEAL_POINTS)),
        # By their keep: its points by rank, and its chances of nobs and of a flush, worth `flush_points`.
        ("show", np.int8, (KEEPS,)),
        ("nobs", np.float32, (KEEPS,)),
        ("flush", np.float32, (KEEPS,)),
        ("flush_points", np.int64),
        # A line of play less likely than this is folded into the same hand's likeliest line.
        ("negligible", np.float64),
        ("slip", np.float64),
        # Working space. The lists lie end to end, KEEPS apart: each entry is a keep, and what is left of it.
        ("keep", np.int16, (DEPTHS * LISTS * KEEPS,)),
        ("left", np.int16, (DEPTHS * LISTS * KEEPS,)),
        ("weight", np.float32, (DEPTHS * LISTS * KEEPS,)),
        ("lengths", np.int32, (DEPTHS, LISTS)),
        ("totals", np.float64, (DEPTHS, LISTS)),
        ("chances", np.float64, (4,)),
    ],
    align=True,
)


def make_model(tables: Tables) -> Record:
    model: Record = np.zeros(1, MODEL)[0]
    piles = len(tables.next_pile)
    model["next_pile"][:piles], model["points"][:piles] = tables.next_pile, tables.pile_points
    model["choices"], model["less"], model["size"] = CHOICES, LESS, [len(hand) for hand in HANDS]
    model["first_of_size"], model["openings"] = FIRST_OF_SIZE, tables.openings
    model["by_points"] = np.exp(tables.habits[habits.POINTS] * np.arange(habits.MOST_POINTS + 1))
    model["by_rank"] = np.exp(tables.habits[habits.BY_RANK :])
    habits.tabulate(tables.next_pile, tables.pile_points, tables.pile_count, tables.habits, model["factors"])
    return model


def make_job() -> Record:
    job = np.zeros(1, JOB)[0]
    job["slip"] = SLIP
    return job


@compiled()
def opening(model: Record, pile: int, hand: int, facing: int) -> int:
    """The row of the openings for this turn, or -1 if the opening is past."""
    size = model.size[hand]
    among = hand - model.first_of_size[size]
    if size == 4:
        return int(pile * KEEPS + among)
    if size == 3 and REPLIED <= pile < OPENED and facing == (3 if pile < THIRD else 2):
        return int(REPLIED * KEEPS + (pile - REPLIED) * HANDS_OF_THREE + among)
    return -1


@compiled()
def choose(model: Record, job: Record, pile: int, hand: int, facing: int, need: int) -> int:
    """Put in `job.chances` how likely a good player is to lay each choice, and give how many of them fit.

    `facing` is how many cards could answer, which is 0 after a go. `need` is the points that would peg out.
    """
    fitting = 0
    while (
        fitting < 4
        and model.choices[hand, fitting] >= 0
        and model.next_pile[pile, model.choices[hand, fitting]] >= 0
    ):
        fitting += 1
    if fitting < 2:
        job.chances[0] = 1
        return fitting
    size, total, row = model.size[hand], 0.0, opening(model, pile, hand, facing)
    known = (
        row >= 0
        and model.openings[row, 0] | model.openings[row, 1] | model.openings[row, 2] | model.openings[row, 3]
        > 0
    )
    for slot in range(fitting):
        rank = model.choices[hand, slot]
        if model.points[pile, rank] >= need:
            liking = 1e30
        elif known:
            liking = model.openings[row, slot]
        else:
            after, rest = model.next_pile[pile, rank], model.less[hand, rank]
            liking = model.by_points[model.points[pile, rank]] * model.by_rank[rank]
            liking *= model.factors[after, facing, PILE]
            for other in range(size - 1):
                if model.choices[rest, other] >= 0:
                    liking *= model.factors[after, facing, model.choices[rest, other]]
        job.chances[slot] = liking
        total += liking
    for slot in range(fitting):
        job.chances[slot] = (1 - job.slip) * job.chances[slot] / total + job.slip / fitting
    return fitting


@compiled()
def infer(
    model: Record, job: Record, left: Array, odds: Array, pile: int, facing: int, need: int, laid: int
) -> None:
    """The opponent laid this rank, or said GO. Update, for each keep, what is left and how likely it is."""
    for keep in range(KEEPS):
        if odds[keep] == 0:
            continue
        hand, chance = left[keep], 0.0
        fitting = choose(model, job, pile, hand, facing, need)
        if laid == GO:
            chance = 1.0 if fitting == 0 else 0.0
        for slot in range(fitting):
            if model.choices[hand, slot] == laid:
                chance, left[keep] = job.chances[slot], model.less[hand, laid]
        odds[keep] *= chance


@compiled()
def _after_play(job: Record, keep: int, ours: int, theirs: int) -> float:
    theirs += job.show[keep]
    plain = job.ending[ours, theirs]
    # Each is added as if the other did not happen: both together are too rare to matter.
    nobs, flush = job.ending[ours, theirs + 1] - plain, job.ending[ours, theirs + job.flush_points] - plain
    return float(plain + job.nobs[keep] * nobs + job.flush[keep] * flush)


@compiled()
def _last_cards(
    model: Record,
    job: Record,
    keep: int,
    pile: int,
    card: int,
    their_card: int,
    our_turn: bool,
    go: bool,
    ours: int,
    theirs: int,
) -> float:
    """With a card each at most (-1 for none), the rest is forced."""
    while ours < job.need and theirs < job.their_need:
        if card < 0 and their_card < 0 and pile == 0:
            return _after_play(job, keep, ours, theirs)
        rank, points, mover = card if our_turn else their_card, 0, our_turn
        if rank >= 0 and model.next_pile[pile, rank] >= 0:
            points, pile = model.points[pile, rank], model.next_pile[pile, rank]
            card, their_card = (-1, their_card) if mover else (card, -1)
            go = go and pile != 0
            if card < 0 and their_card < 0 and pile != 0:
                points, pile = points + 1, 0
            our_turn = mover == go
        else:
            if go:
                points, pile = 1, 0
            our_turn, go = not mover, not go
        ours, theirs = (ours + points, theirs) if mover else (ours, theirs + points)
    return 1.0 if ours >= job.need else 0.0


@compiled()
def _split(
    model: Record, job: Record, depth: int, start: int, end: int, pile: int, facing: int, need: int
) -> None:
    """Share out a list of hands among the lists of this depth, by what the opponent does with each."""
    for option in range(LISTS):
        job.lengths[depth, option], job.totals[depth, option] = 0, 0
    for entry in range(start, end):
        hand, weight = job.left[entry], job.weight[entry]
        fitting = choose(model, job, pile, hand, facing, need)
        likeliest = 0
        for slot in range(1, fitting):
            if job.chances[slot] > job.chances[likeliest]:
                likeliest = slot
        for slot in range(fitting):
            if slot != likeliest and weight * job.chances[slot] < job.negligible:
                job.chances[likeliest] += job.chances[slot]
                job.chances[slot] = 0
        for slot in range(max(fitting, 1)):
            if job.chances[slot] == 0:
                continue
            option = model.choices[hand, slot] if fitting else GO
            at = (depth * LISTS + option) * KEEPS + job.lengths[depth, option]
            job.keep[at], job.weight[at] = job.keep[entry], weight * job.chances[slot]
            job.left[at] = model.less[hand, option] if fitting else hand
            job.lengths[depth, option] += 1
            job.totals[depth, option] += job.weight[at]


_INT, _BOOL, _FLOAT = numba.int64, numba.boolean, numba.float64
_RECORDS = (numba.from_dtype(MODEL), numba.from_dtype(JOB))


@compiled(_FLOAT(*_RECORDS, _INT, _INT, _INT, _FLOAT, _INT, _INT, _BOOL, _BOOL, _INT, _INT))
def worth(
    model: Record,
    job: Record,
    depth: int,
    start: int,
    end: int,
    total: float,
    pile: int,
    hand: int,
    our_turn: bool,
    go: bool,
    ours: int,
    theirs: int,
) -> float:
    """The worth of a position, summed over the opponent's hands in `start:end`, whose weights make `total`.

    `go` means that whoever is not to move has said go, or has no cards. `ours` and `theirs` are the points
    pegged since the search began.
    """
    # Numba links a recursive call only if its types are exactly those of the signature. That is why ints
    # are widened below, and why no call passes a literal True or False.
    if ours >= job.need:
        return total
    if theirs >= job.their_need:
        return 0.0
    if model.size[hand] <= 1 and model.size[job.left[start]] <= 1:
        found, card = 0.0, int64(model.choices[hand, 0])
        for entry in range(start, end):
            their_card, keep = int64(model.choices[job.left[entry], 0]), job.keep[entry]
            found += job.weight[entry] * _last_cards(
                model, job, keep, pile, card, their_card, our_turn, go, ours, theirs
            )
        return found

    if our_turn:
        best = -np.inf
        for slot in range(4):
            rank = model.choices[hand, slot]
            if rank < 0 or model.next_pile[pile, rank] < 0:
                break
            after, rest = int64(model.next_pile[pile, rank]), int64(model.less[hand, rank])
            scored = ours + model.points[pile, rank]
            again = go and after != 0
            best = max(
                best, worth(model, job, depth, start, end, total, after, rest, again, again, scored, theirs)
            )
        if best > -np.inf:
            return best
        # Nothing fits. If they have said go already, the point is ours and they lead.
        after, scored = 0 if go else pile, ours + go
        return worth(model, job, depth, start, end, total, after, hand, not our_turn, not go, scored, theirs)

    _split(model, job, depth, start, end, pile, 0 if go else model.size[hand], job.their_need - theirs)
    found = 0.0
    for option in range(LISTS):
        if job.lengths[depth, option] == 0:
            continue
        first = (depth * LISTS + option) * KEEPS
        last, share = first + job.lengths[depth, option], job.totals[depth, option]
        if option == GO:
            after, scored, turn, still = 0 if go else pile, theirs + go, not our_turn, not go
        else:
            after, scored = int64(model.next_pile[pile, option]), theirs + model.points[pile, option]
            still = go and after != 0
            turn = not still
        found += worth(model, job, depth + 1, first, last, share, after, hand, turn, still, ours, scored)
    return found


@compiled()
def _list_hands(job: Record, left: Array, odds: Array) -> int:
    """Make the first list, with weights that add up to 1, and give its length.

    Unlikely hands are thinned: their weights are pooled, and given to whichever one fills the pool.
    """
    length, total, pool = 0, odds.sum(), 0.0
    for keep in range(KEEPS):
        weight = odds[keep] / total
        if weight < THINNING * job.negligible:
            pool += weight
            weight, pool = (pool, 0.0) if pool >= THINNING * job.negligible else (0.0, pool)
        if weight > 0:
            job.keep[length], job.left[length], job.weight[length] = keep, left[keep], weight
            length += 1
    job.weight[:length] /= job.weight[:length].sum()
    return length


def weigh_cards(
    model: Record, job: Record, left: Array, odds: Array, pile: int, hand: int, go: bool
) -> dict[int, float]:
    """The worth of laying each rank that fits, on our turn."""
    length, found = _list_hands(job, left, odds), {}
    for rank in set(HANDS[hand]):
        if (after := int(model["next_pile"][pile, rank])) >= 0:
            again, points = go and after != 0, int(model["points"][pile, rank])
            found[rank] = worth(model, job, 1, 0, length, 1, after, LESS[hand, rank], again, again, points, 0)
    return found


def weigh_keep(model: Record, job: Record, left: Array, odds: Array, hand: int, *, leading: bool) -> float:
    """The worth of a whole play with this hand."""
    return worth(model, job, 1, 0, _list_hands(job, left, odds), 1, 0, hand, leading, False, 0, 0)


def play_for_points(job: Record) -> None:
    """Set the job to our points less theirs, with nobody near the end."""
    job["need"] = job["their_need"] = DEAL_POINTS
    job["ending"] = np.arange(PLAY_POINTS)[:, None] - np.arange(DEAL_POINTS)
    job["show"] = job["nobs"] = job["flush"] = 0
