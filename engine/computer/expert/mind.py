"""What the expert keeps in memory: one model for the process, and one search for each thread."""

import threading
from functools import cache

from engine.computer.expert.model import Model, make_model
from engine.computer.expert.search import Search
from engine.computer.expert.tables import TARGET, load_tables
from engine.views import SeatView

# Added for each point gained, to choose sensibly when the game is as good as decided.
TIE_BREAK = 1e-6


class _Thread(threading.local):
    search: Search | None = None


_thread = _Thread()


@cache
def model() -> Model:
    tables = load_tables()
    made = make_model(tables)
    # The model has its own copy of the largest tables, so the loaded ones can go.
    piles = len(tables.next_pile)
    tables.openings, tables.network = made.openings, made.weights
    tables.next_pile, tables.pile_traits = made.next_pile[:piles], made.pile_traits[:piles]
    return made


def search() -> Search:
    if _thread.search is None:
        _thread.search = Search(model())
    return _thread.search


def scores_of(view: SeatView) -> tuple[int, int]:
    """Mine and theirs. A shorter game is the end of a game to 121."""
    start = TARGET - view.table.rules.target
    return start + view.table.scores[view.seat], start + view.table.scores[1 - view.seat]
