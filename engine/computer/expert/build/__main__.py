"""`python -m engine.computer.expert.build [FILE]` makes the tables. The same seed gives the same tables."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rich.progress import Progress

from engine.computer.expert import habits, network
from engine.computer.expert.build.endgame import first_network, solve_endgame, train
from engine.computer.expert.build.outcomes import fit_board, fit_pegging
from engine.computer.expert.build.piles import build_piles, describe_piles
from engine.computer.expert.build.selfplay import fit_habits, plain_openings, searched_openings
from engine.computer.expert.build.throwing import facing_keeps, fit_throws
from engine.computer.expert.hands import KEEPS, THROWS, Array
from engine.computer.expert.tables import FILE_NAME, OPENINGS, PEGS, TARGET, Tables

SEED = 121
ROUNDS = 3
HABIT_DEALS = 10_000
# Each lesson: the deals at each score that the endgame is solved with first, and then the share of the
# learning rate for each batch of self-play.
LESSONS = ((300, np.ones(10)), (1000, np.ones(30)), (2000, np.linspace(1, 0.02, 60)))
ENDGAME_DEALS = 10_000
# About one in ten is kept.
BOARD_DEALS = 2_000_000


def blank_tables() -> Tables:
    """Knowing nothing: cribs and pegging are worth nothing, and cards are laid at random."""
    automaton = build_piles()
    return Tables(
        *automaton,
        pile_traits=describe_piles(*automaton),
        throws=np.zeros((2, 2, KEEPS, THROWS), np.float32),
        cribs=np.zeros((2, THROWS)),
        openings=np.zeros((OPENINGS, 4), np.float32),
        habits=np.zeros(habits.WEIGHTS),
        pegging=np.zeros((2, KEEPS, PEGS, PEGS)),
        network=np.zeros((network.ROWS, network.WIDTH), np.float32),
        board=np.zeros((TARGET, TARGET)),
    )


def mixed(kinds: list[Array]) -> Array:
    total = np.sum(kinds, axis=0)
    return np.asarray((255 * total / total.sum(axis=1, keepdims=True).clip(min=1e-30)).round())


def build(tables: Tables) -> Iterator[str]:
    """Improve each part in turn, given the rest. Names each stage as it starts."""
    yield from _learn_for_points(tables, np.random.default_rng([SEED, 0]))
    yield from _learn_the_score(tables, np.random.default_rng([SEED, 1]))


def _learn_for_points(tables: Tables, chance: np.random.Generator) -> Iterator[str]:
    fit_throws(tables)
    fit_habits(tables, facing_keeps(tables), HABIT_DEALS, chance)
    # Opponents come in kinds, taken to be equally common: one that looks a card ahead, and then, round by
    # round, one that searches for the best answer to all the kinds before it.
    kinds: list[Array] = []
    for _ in range(ROUNDS):
        yield "throws"
        fit_throws(tables)
        facing = facing_keeps(tables)
        yield "habits"
        fit_habits(tables, facing, HABIT_DEALS, chance)
        yield "openings"
        kinds[:1] = [plain_openings(tables)]
        tables.openings = mixed(kinds)
        kinds.append(searched_openings(tables, facing))
        tables.openings = mixed(kinds)
        yield "pegging"
        fit_pegging(tables, facing)
    fit_throws(tables)


def _learn_the_score(tables: Tables, chance: np.random.Generator) -> Iterator[str]:
    tables.network, squares = first_network(chance), np.zeros(network.ROWS, np.float32)
    for deals, rates in LESSONS:
        yield "endgame"
        solve_endgame(tables, deals, SEED)
        train(tables, squares, rates, chance)
    yield "board"
    solve_endgame(tables, ENDGAME_DEALS, SEED)
    fit_board(tables, BOARD_DEALS, chance)


def main(path: Path) -> None:
    with Progress() as progress:
        bar = progress.add_task("piles", total=4 * ROUNDS + len(LESSONS) + 2)
        tables = blank_tables()
        for stage in build(tables):
            progress.update(bar, description=stage, advance=1)
        tables.save(path)
        progress.advance(bar)
    print(f"Wrote {path}, {path.stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.with_name(FILE_NAME))
