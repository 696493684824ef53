"""The compiled search's memory: one model for the process, and working space for each thread."""

import threading
from functools import cache

from engine.computer.expert.search import SLIP, Record, make_job, make_model
from engine.computer.expert.stakes import end_in_sight
from engine.computer.expert.tables import TARGET, load_tables
from engine.views import SeatView

NEGLIGIBLE = 1.5e-4
# Near the end, players go for a hole or guard one, and so depart more often from the best card for points.
LATE_SLIP = 0.1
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


def job(scores: tuple[int, int]) -> Record:
    """This thread's, for a deal that began at these scores."""
    if not hasattr(_thread, "job"):
        _thread.job = make_job()
        _thread.job["negligible"] = NEGLIGIBLE
    _thread.job["slip"] = LATE_SLIP if end_in_sight(scores) else SLIP
    return _thread.job


def scores_of(view: SeatView) -> tuple[int, int]:
    """Mine and theirs. A shorter game is the end of a game to 121."""
    start = TARGET - view.table.rules.target
    return start + view.table.scores[view.seat], start + view.table.scores[1 - view.seat]
