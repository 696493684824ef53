"""The tables, laid out as one record for compiled code."""

from typing import Annotated

import numpy as np

from engine.computer.expert import habits, network
from engine.computer.expert.compiled import Record
from engine.computer.expert.hands import CHOICES, FIRST_OF_SIZE, HANDS, KEEPS, LESS, RANKS, THROWS, Array
from engine.computer.expert.odds import POINTS, show_chances
from engine.computer.expert.tables import OPENINGS, TARGET, Tables

# Room for the automaton's piles.
PILES = 70_000


class Model(Record):
    """Fields with no comment are as in `Tables` or `hands`."""

    # The network's.
    weights: Annotated[Array, np.float32, (network.ROWS, network.WIDTH)]
    next_pile: Annotated[Array, np.int32, (PILES, RANKS)]
    points: Annotated[Array, np.int8, (PILES, RANKS)]
    choices: Annotated[Array, np.int8, (len(HANDS), 4)]
    less: Annotated[Array, np.int16, (len(HANDS), RANKS)]
    cards_in: Annotated[Array, np.int8, (len(HANDS),)]
    first_of_size: Annotated[Array, np.int16, (5,)]
    openings: Annotated[Array, np.uint8, (OPENINGS, 4)]
    # The habits' weights, exponentiated.
    factors: Annotated[Array, np.float32, (PILES, 4, habits.PILE + 1)]
    by_points: Annotated[Array, np.float32, (habits.MOST_POINTS + 1,)]
    by_rank: Annotated[Array, np.float32, (RANKS,)]
    pile_traits: Annotated[Array, np.uint8, (PILES, network.TRAITS)]
    # From `odds.show_chances`.
    show_chances: Annotated[Array, np.float32, (KEEPS, POINTS)]
    cribs: Annotated[Array, np.float32, (2, THROWS)]
    board: Annotated[Array, np.float64, (TARGET, TARGET)]


def make_model(tables: Tables) -> Model:
    model, piles = Model.zeros(), len(tables.next_pile)
    automaton = tables.next_pile, tables.pile_points, tables.pile_count
    model.next_pile[:piles], model.points[:piles] = tables.next_pile, tables.pile_points
    model.choices, model.less, model.cards_in[:] = CHOICES, LESS, [len(hand) for hand in HANDS]
    model.first_of_size, model.openings = FIRST_OF_SIZE, tables.openings
    model.by_points = np.exp(tables.habits[habits.POINTS] * np.arange(habits.MOST_POINTS + 1))
    model.by_rank = np.exp(tables.habits[habits.BY_RANK :])
    habits.tabulate(*automaton, tables.habits, model.factors)
    model.pile_traits[:piles] = tables.pile_traits
    model.weights, model.show_chances = tables.network, show_chances()
    model.cribs, model.board = tables.cribs, tables.board
    return model
