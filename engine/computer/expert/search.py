"""Searching the play to its end, against every hand that the opponent might hold.

The opponent's possible hands travel together as a weighted list, and each card that they might lay splits
it. We choose one card for a whole list, so the search never acts on more than we could know.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple, Self

import numba
import numpy as np
from numba import int64

from engine.computer.expert.compiled import Record, compilable, compiled
from engine.computer.expert.hands import FIRST_KEEP, HANDS, KEEPS, LESS, SHOW, Array
from engine.computer.expert.model import Model
from engine.computer.expert.policy import Holding, PlayPolicy, choose, make_policy
from engine.computer.expert.turns import FAR, GO, Turn, count_fitting, need_of, pegged_out, step

# Room for the most points that one side can add in the play, and in all.
PLAY_POINTS, DEAL_POINTS = 48, FAR
# [our points, theirs]: the difference.
NET_POINTS = np.arange(PLAY_POINTS)[:, None] - np.arange(DEAL_POINTS, dtype=float)
# How often the opponent is taken to choose at random. Choices made to the score are harder to foresee.
SLIP, ENDGAME_SLIP = 0.02, 0.08
# A line of play less likely than this is folded into the same hand's likeliest line.
NEGLIGIBLE = 1.5e-4
# A whole hand is worth following at this many times the weight that a line of play is.
THINNING = 4
# The opponent lays four cards at most, and can say go before each.
_DEPTHS = 10
# One list for each move that the opponent might make.
_LISTS = GO + 1


@dataclass(slots=True)
class Opponent:
    """What we believe of the other player. The arrays go by the four cards that they kept."""

    # How likely each keep is, in any units, and what is left of it.
    odds: Array
    left: Array = field(default_factory=lambda: np.arange(FIRST_KEEP, FIRST_KEEP + KEEPS))
    # Its points by rank, with the starter.
    show: Array = field(default_factory=lambda: np.zeros(KEEPS, SHOW.dtype))
    to_the_score: bool = False

    def copy(self) -> Self:
        return replace(self, odds=self.odds.copy(), left=self.left.copy())


class Ending(NamedTuple):
    """What a play that nobody pegs out in is worth to us."""

    # [our points in the rest of the play, theirs in it and in their hand]
    worth: Array
    # By their keep: its chances of nobs and of a flush.
    nobs: Array | float = 0
    flush: Array | float = 0
    flush_points: int = 0


class Search:
    """Holds the working space for one search at a time, so each thread needs its own."""

    def __init__(self, model: Model, *, negligible: float = NEGLIGIBLE) -> None:
        self._model, self._space = model, _Space.zeros()
        # By whether the opponent plays to the score.
        self._policies = make_policy(slip=SLIP), make_policy(to_the_score=True, slip=ENDGAME_SLIP)
        self._space.negligible = negligible

    def chances(self, turn: Turn, holding: Holding, *, to_the_score: bool = False) -> Array:
        """How likely the opponent is taken to be to lay each rank that fits, the lowest first."""
        policy = self._policies[to_the_score]
        return policy.chances[: _choose(self._model, policy, turn, holding)].copy()

    def observe(self, opponent: Opponent, turn: Turn, move: int, our_cards: int) -> None:
        """The opponent made this move on this turn. Update what they may hold."""
        by_keep = opponent.odds, opponent.left, opponent.show
        _observe(self._model, self._policies[opponent.to_the_score], turn, move, our_cards, by_keep)

    def weigh(self, opponent: Opponent, turn: Turn, hand: int, ending: Ending) -> dict[int, float]:
        """The worth of each rank that fits, on our turn. Pegging out is worth 1, and being pegged out 0."""
        model, policy, space = self._model, self._policies[opponent.to_the_score], self._space
        space.show = opponent.show
        space.ending, space.nobs[:], space.flush[:], space.flush_points = ending
        space.role, space.need, space.their_need = (
            turn.mover,
            need_of(turn, turn.mover),
            need_of(turn, 1 - turn.mover),
        )
        hands = _list_hands(space, opponent)
        return {
            rank: _worth(model, policy, space, hands, step(model, turn, rank), int(LESS[hand, rank]))
            for rank in sorted(set(HANDS[hand]))[: count_fitting(model, turn.pile, hand)]
        }

    def points(self, opponent: Opponent, turn: Turn, hand: int) -> dict[int, float]:
        """By rank: our points less theirs in the rest of the play, if both play for points."""
        for_points = Opponent(opponent.odds, opponent.left)
        return self.weigh(for_points, turn._replace(pone_need=FAR, dealer_need=FAR), hand, Ending(NET_POINTS))


class _Space(Record):
    # Who we are, and what we and they needed when the search began.
    role: Annotated[int, np.int64]
    need: Annotated[int, np.int64]
    their_need: Annotated[int, np.int64]
    # From the `Ending` and the `Opponent`.
    ending: Annotated[Array, np.float64, (PLAY_POINTS, DEAL_POINTS)]
    show: Annotated[Array, np.int8, (KEEPS,)]
    nobs: Annotated[Array, np.float32, (KEEPS,)]
    flush: Annotated[Array, np.float32, (KEEPS,)]
    flush_points: Annotated[int, np.int64]
    negligible: Annotated[float, np.float64]
    # The lists lie end to end, KEEPS apart. Each entry is a keep, what is left of it, and its weight.
    keep: Annotated[Array, np.int16, (_DEPTHS * _LISTS * KEEPS,)]
    left: Annotated[Array, np.int16, (_DEPTHS * _LISTS * KEEPS,)]
    weight: Annotated[Array, np.float32, (_DEPTHS * _LISTS * KEEPS,)]
    lengths: Annotated[Array, np.int32, (_DEPTHS, _LISTS)]
    totals: Annotated[Array, np.float64, (_DEPTHS, _LISTS)]


class _List(NamedTuple):
    """Entries `start:end` of the space, whose weights make `total`. It is split into the lists of `depth`."""

    depth: int
    start: int
    end: int
    total: float


@compiled()
def _choose(model: Model, policy: PlayPolicy, turn: Turn, holding: Holding) -> int:
    return choose(model, policy, turn, holding)


@compiled()
def _observe(
    model: Model,
    policy: PlayPolicy,
    turn: Turn,
    move: int,
    our_cards: int,
    by_keep: tuple[Array, Array, Array],
) -> None:
    odds, left, show = by_keep
    for keep in range(KEEPS):
        hand = int64(left[keep])
        if odds[keep] == 0 or (move != GO and model.less[hand, move] < 0):
            odds[keep] = 0
            continue
        fitting = choose(model, policy, turn, Holding(hand, int64(show[keep]), our_cards))
        chance = 1.0 if move == GO and fitting == 0 else 0.0
        for slot in range(fitting):
            if model.choices[hand, slot] == move:
                chance, left[keep] = policy.chances[slot], model.less[hand, move]
        odds[keep] *= chance


def _list_hands(space: _Space, opponent: Opponent) -> _List:
    """The first list, with weights that add up to 1.

    Unlikely hands are thinned: their weights are pooled, and given to whichever ones fill the pool.
    """
    weights, least = opponent.odds / opponent.odds.sum(), THINNING * space.negligible
    light = np.flatnonzero(weights < least)
    weights[light] = least * np.diff((weights[light].cumsum() / least).round(), prepend=0)
    keeps = np.flatnonzero(weights)
    end = len(keeps)
    space.keep[:end], space.left[:end] = keeps, opponent.left[keeps]
    space.weight[:end] = weights[keeps] / weights.sum()
    return _List(1, 0, end, 1.0)


@compilable()
def _after_play(space: _Space, end: Turn, keep: int) -> float:
    ours = space.need - need_of(end, space.role)
    theirs = space.their_need - need_of(end, 1 - space.role) + space.show[keep]
    plain = space.ending[ours, theirs]
    # Each is added as if the other did not happen: both together are too rare to matter.
    nobs, flush = (
        space.ending[ours, theirs + 1] - plain,
        space.ending[ours, theirs + space.flush_points] - plain,
    )
    return float(plain + space.nobs[keep] * nobs + space.flush[keep] * flush)


@compilable()
def _last_cards(model: Model, turn: Turn, role: int, card: int, their_card: int) -> Turn:
    """With a card each at most (-1 for none), the rest is forced."""
    while not pegged_out(turn) and (card >= 0 or their_card >= 0 or turn.pile):
        rank = card if turn.mover == role else their_card
        if rank >= 0 and model.next_pile[turn.pile, rank] >= 0:
            card, their_card = (-1, their_card) if turn.mover == role else (card, -1)
            turn = step(model, turn, rank)
        else:
            turn = step(model, turn, int64(GO))
    return turn


@compilable(inline=False)
def _split(model: Model, policy: PlayPolicy, space: _Space, hands: _List, turn: Turn, our_cards: int) -> None:
    """Share out a list of hands among the lists of its depth, by the move made with each."""
    depth, chances = hands.depth, policy.chances
    for move in range(_LISTS):
        space.lengths[depth, move], space.totals[depth, move] = 0, 0
    for entry in range(hands.start, hands.end):
        keep, hand, weight = space.keep[entry], space.left[entry], space.weight[entry]
        fitting = choose(model, policy, turn, Holding(int64(hand), int64(space.show[keep]), our_cards))
        likeliest = 0
        for slot in range(1, fitting):
            if chances[slot] > chances[likeliest]:
                likeliest = slot
        for slot in range(fitting):
            if slot != likeliest and weight * chances[slot] < space.negligible:
                chances[likeliest] += chances[slot]
                chances[slot] = 0
        for slot in range(max(fitting, 1)):
            if chances[slot] == 0:
                continue
            move = model.choices[hand, slot] if fitting else GO
            at = (depth * _LISTS + move) * KEEPS + space.lengths[depth, move]
            space.keep[at], space.weight[at] = keep, weight * chances[slot]
            space.left[at] = model.less[hand, move] if fitting else hand
            space.lengths[depth, move] += 1
            space.totals[depth, move] += space.weight[at]


# Numba can cache a recursive function only if it is given its signature, and each call matches it exactly.
_WORTH = numba.float64(
    *(numba.from_dtype(record.dtype()) for record in (Model, PlayPolicy, _Space)),
    numba.typeof(_List(0, 0, 0, 0.0)),
    numba.typeof(Turn(0, 0, False, 0, 0)),
    numba.int64,
)


@compiled(_WORTH)
def _worth(model: Model, policy: PlayPolicy, space: _Space, hands: _List, turn: Turn, hand: int) -> float:
    """The worth of a position in which we hold `hand`, summed over the opponent's hands."""
    if pegged_out(turn):
        return hands.total * (need_of(turn, space.role) <= 0)

    found = 0.0
    if model.cards_in[hand] <= 1 and model.cards_in[space.left[hands.start]] <= 1:
        for entry in range(hands.start, hands.end):
            card, their_card = int64(model.choices[hand, 0]), int64(model.choices[space.left[entry], 0])
            end = _last_cards(model, turn, space.role, card, their_card)
            won = need_of(end, space.role) <= 0
            found += space.weight[entry] * (
                won if pegged_out(end) else _after_play(space, end, space.keep[entry])
            )
        return found

    if turn.mover == space.role:
        fitting = count_fitting(model, turn.pile, hand)
        if not fitting:
            return _worth(model, policy, space, hands, step(model, turn, int64(GO)), hand)
        best = -np.inf
        for slot in range(fitting):
            rank = int64(model.choices[hand, slot])
            rest = int64(model.less[hand, rank])
            best = max(best, _worth(model, policy, space, hands, step(model, turn, rank), rest))
        return best

    _split(model, policy, space, hands, turn, int64(model.cards_in[hand]))
    for move in range(_LISTS):
        length = space.lengths[hands.depth, move]
        if length > 0:
            start = (hands.depth * _LISTS + move) * KEEPS
            those = _List(hands.depth + 1, start, start + length, space.totals[hands.depth, move])
            found += _worth(model, policy, space, those, step(model, turn, move), hand)
    return found
