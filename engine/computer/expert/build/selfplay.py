"""Learning how a good player pegs for points, from the expert's own search."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.computer.expert import habits
from engine.computer.expert.compiled import compilable, compiled
from engine.computer.expert.hands import CHOICES, DEALER, FIRST_KEEP, HANDS, KEEPS, LESS, PONE, RANKS, Array
from engine.computer.expert.model import Model, make_model
from engine.computer.expert.policy import Holding, PlayPolicy, answering, choose, make_policy, opening
from engine.computer.expert.search import Opponent, Search
from engine.computer.expert.tables import REPLIED, Tables
from engine.computer.expert.turns import FAR, GO, Turn, first_turn, step

# In points. The expert's own choices stray about this far from the best for points, as the score bids.
SOFTNESS = 0.12
# What follows a card that is chosen less often than this is left to the habits.
UNLIKELY = 0.02
# A player who looks one card ahead goes by the habits, but is this much surer of them.
SURENESS = 2


def _searched_chances(search: Search, opponent: Opponent, turn: Turn, hand: int) -> Array:
    """By slot."""
    worth = np.array(list(search.points(opponent, turn, hand).values()))
    liking = np.exp((worth - worth.max()) / SOFTNESS)
    return np.asarray(liking / liking.sum())


def plain_openings(tables: Tables) -> Array:
    """The openings of a player who does not search. Each row adds up to the chance of coming to it."""
    model, found = make_model(tables), np.zeros_like(tables.openings)
    model.openings[:] = 0
    _follow_habits(model, make_policy(), found)
    return found


@compilable(inline=False)
def _by_habit(model: Model, policy: PlayPolicy, pile: int, hand: int, facing: int) -> Array:
    fitting = choose(model, policy, Turn(pile, PONE, False, FAR, FAR), Holding(hand, 0, facing))
    liking = policy.chances[:fitting] ** SURENESS
    return np.asarray(liking / liking.sum())


@compiled()
def _follow_habits(model: Model, policy: PlayPolicy, found: Array) -> None:
    for hand in range(FIRST_KEEP, FIRST_KEEP + KEEPS):
        for pile in range(REPLIED):
            first, facing = _by_habit(model, policy, pile, hand, 3), 2 if pile else 3
            found[opening(model, pile, hand, 3), : len(first)] = first
            for slot, rank in enumerate(model.choices[hand, : len(first)]):
                rest = model.less[hand, rank]
                for answered in model.next_pile[model.next_pile[pile, rank]]:
                    second = _by_habit(model, policy, answered, rest, facing)
                    found[opening(model, answered, rest, facing), : len(second)] = first[slot] * second


def searched_openings(tables: Tables, facing: Array) -> Array:
    """The best answer to the openings as they stand, for the first four cards of the play and every hand."""
    model, found = make_model(tables), np.zeros_like(tables.openings)

    def explore(search: Search, opponent: Opponent, turn: Turn, hand: int, laid: int, reach: float) -> None:
        """Choose a card on this turn, then meet each answer to each likely choice."""
        choices = [rank for rank in sorted(set(HANDS[hand])) if tables.next_pile[turn.pile, rank] >= 0]
        if laid >= 2 and len(choices) < 2:
            return
        chances = _searched_chances(search, opponent, turn, hand)
        found[opening(model, turn.pile, hand, 4 - (laid + 1) // 2), : len(chances)] = reach * chances
        for rank, chance in zip(choices, chances, strict=True):
            if laid < 2 and chance > UNLIKELY:
                meet(search, opponent, step(model, turn, rank), int(LESS[hand, rank]), laid + 1, chance)

    def meet(search: Search, before: Opponent, turn: Turn, hand: int, laid: int, reach: float) -> None:
        for answer in range(RANKS):
            opponent = before.copy()
            search.observe(opponent, turn, answer, len(HANDS[hand]))
            if opponent.odds.any():
                explore(search, opponent, step(model, turn, answer), hand, laid + 1, reach)

    def work(keeps: range) -> None:
        search, lead = Search(model), first_turn(FAR, FAR)
        for keep in keeps:
            explore(search, Opponent(facing[PONE, keep]), lead, FIRST_KEEP + keep, 0, 1)
            meet(search, Opponent(facing[DEALER, keep]), lead, FIRST_KEEP + keep, 0, 1)

    threads = os.cpu_count() or 1
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, (range(first, KEEPS, threads) for first in range(threads))))
    return found


def fit_habits(tables: Tables, facing: Array, deals: int, chance: np.random.Generator) -> None:
    """Play deals by search, and fit the weights that best predict the choices after the opening."""
    model = make_model(tables)
    search = Search(model)
    choices: list[tuple[Array, Array]] = []
    for keep in chance.choice(KEEPS, deals, p=keep_chances(facing)):
        keeps = int(keep), chance.choice(KEEPS, p=facing[PONE, keep])
        opponents = [Opponent(facing[role, keeps[role]].copy()) for role in (PONE, DEALER)]
        hands = [FIRST_KEEP + each for each in keeps]
        for turn, holding, chances in _play_deal(model, search, hands, opponents, chance):
            targets = np.pad(chances, (0, 3 - len(chances)), constant_values=np.nan)
            choices.append((_features(tables, turn, holding, len(chances)), targets))
    features, targets = map(np.array, zip(*choices, strict=True))
    tables.habits = _conditional_logit(features, targets)


def keep_chances(facing: Array) -> Array:
    """The pone's, averaged over what the dealer may hold."""
    dealers = facing[PONE].mean(axis=0)
    return np.asarray(dealers @ facing[DEALER])


def _play_deal(
    model: Model, search: Search, hands: list[int], opponents: list[Opponent], chance: np.random.Generator
) -> Iterator[tuple[Turn, Holding, Array]]:
    """Each choice after the opening, with the search's chances for its cards. The lists go by role."""
    turn, laid = first_turn(FAR, FAR), 0
    while any(len(HANDS[hand]) > 1 for hand in hands):
        mover, other = turn.mover, 1 - turn.mover
        holding = Holding(hands[mover], 0, len(HANDS[hands[other]]))
        chances, move = search.chances(turn, holding), GO
        if laid >= 4 and len(chances) > 1:
            chances = _searched_chances(search, opponents[mover], turn, holding.hand)
            yield turn, holding, chances
        if len(chances):
            move = int(CHOICES[holding.hand, chance.choice(len(chances), p=chances)])
            hands[mover], laid = int(LESS[holding.hand, move]), laid + 1
        search.observe(opponents[other], turn, move, holding.others_cards)
        turn = step(model, turn, move)


def _features(tables: Tables, turn: Turn, holding: Holding, fitting: int) -> Array:
    pile, hand, facing = turn.pile, holding.hand, answering(turn, holding)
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
