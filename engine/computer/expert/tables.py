"""What the expert knows before it sees a card. `python -m engine.computer.expert.build` makes the file."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from engine.computer.expert.hands import KEEPS, Array

FILE_NAME = "tables.npz"
TARGET = 121
# More pegging than this in one deal is rare enough to be counted as this much.
PEGS = 20
# In the endgame, neither player needs more than the first, and one of them no more than the second.
ENDGAME_NEED, ENDGAME_LEADERS_NEED = 34, 24
# The opening is the first four cards, for which the opponent's choice is tabulated hand by hand. Piles of
# no more than one card, two and three are numbered below these, and are met by hands of 4, 3 and 3 cards.
REPLIED, THIRD, OPENED = 14, 183, 2380
HANDS_OF_THREE = 455
OPENINGS = REPLIED * KEEPS + (OPENED - REPLIED) * HANDS_OF_THREE


@dataclass(slots=True)
class Tables:
    """A `role` is 0 for the pone and 1 for the dealer. Pairs of scores always put the dealer's first."""

    # The play as an automaton. [pile, rank]: the next pile (0 after 31, -1 past it), and the points.
    next_pile: Array
    pile_points: Array
    # [pile]
    pile_count: Array
    # [pile, trait]: what `network` is told of it.
    pile_traits: Array
    # [role, flush, keep, throw]: given those six ranks, the chance of that split, without or with a flush.
    throws: Array
    # [role, throw]: the average of the crib.
    cribs: Array
    # [policy.opening(), slot]: out of 255, how often a good player lays each choice. All 0 if not known.
    openings: Array
    # The weights of `habits`, which model the rest of the play.
    habits: Array
    # [role, keep, dealer's points, pone's points]: how the pegging comes out, played for points.
    pegging: Array
    # The weights of `network`, which models both the throw and the play in the endgame.
    network: Array
    # [dealer's score, pone's score]: the dealer's chance to win, before the deal.
    board: Array

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        # Half precision is plenty for the big tables of chances, and halves the file.
        for name in ("throws", "pegging", "network"):
            arrays[name] = arrays[name].astype(np.float16)
        arrays["openings"] = self.openings.astype(np.uint8)
        np.savez_compressed(path, **arrays)


@cache
def load_tables() -> Tables:
    with files(__package__).joinpath(FILE_NAME).open("rb") as file, np.load(file) as stored:
        arrays = {name: stored[name] for name in stored.files}
    arrays["throws"] = arrays["throws"].astype(np.float32)
    return Tables(**arrays)


def in_endgame(scores: tuple[int, int]) -> bool:
    """Whether a deal that begins at these scores is played to the score, and not for points."""
    return TARGET - min(scores) <= ENDGAME_NEED and TARGET - max(scores) <= ENDGAME_LEADERS_NEED


def net_pegging(pegging: Array) -> Array:
    """The mean of the dealer's points less the pone's."""
    points = np.arange(PEGS)
    return np.asarray((pegging * (points[:, None] - points)).sum(axis=(-2, -1)))
