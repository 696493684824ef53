"""The compiled search's memory: one model for the process, and working space for each thread."""

import threading
from functools import cache

from engine.computer.expert.search import Record, make_job, make_model
from engine.computer.expert.tables import TARGET, load_tables
from engine.views import SeatView

NEGLIGIBLE = 6e-5
# Added for each point gained, to choose sensibly when the game is as good as decided.
TIE_BREAK = 1e-6

_thread = threading.local()


@cache
def model() -> Record:
    tables = load_tables()
    made = make_model(tables)
    # The model has its own copy of the largest tables, so the loaded ones can go.
    tables.openings, tables.next_pile = made["openings"], made["next_pile"][: len(tables.next_pile)]
    return made


def job() -> Record:
    if not hasattr(_thread, "job"):
        _thread.job = make_job()
        _thread.job["negligible"] = NEGLIGIBLE
    return _thread.job


def scores_of(view: SeatView) -> tuple[int, int]:
    """Mine and theirs. A shorter game is the end of a game to 121."""
    start = TARGET - view.table.rules.target
    return start + view.table.scores[view.seat], start + view.table.scores[1 - view.seat]
