"""Counting your own: a player claims each hand before the bot's count is shown to them.

The game itself knows nothing of it. The true count has been pegged, and the others have gone on.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from bot.model.refusal import Refusal
from engine.events import Ending, Shown
from engine.views import Deal, SeatView


class OwnCount(NamedTuple):
    seat: int
    deal: int
    crib: bool
    # None if it was left to the bot.
    claimed: int | None
    worth: int


class ToCount(NamedTuple):
    deal: Deal
    shown: Shown


class CountingRecord(NamedTuple):
    right: int = 0
    claims: int = 0


class CountingRefusal(Refusal, Enum):
    ALREADY_COUNTED = auto()


def latest_show(view: SeatView) -> Deal | None:
    """The deal whose show has just been counted, until the seat throws again."""
    table = view.table
    if table.result:
        return table.deal if table.result.how is Ending.WON else None
    return table.deals[-2] if len(table.deals) > 1 and not view.thrown else None


def next_to_count(view: SeatView, counted: Collection[OwnCount]) -> ToCount | None:
    """Under muggins there is none, since every hand is claimed in the game itself."""
    deal = None if view.table.rules.muggins else latest_show(view)
    if deal is None:
        return None
    done = {each.crib for each in counted if (each.seat, each.deal) == (view.seat, deal.number)}
    own = (shown for shown in deal.every(Shown) if shown.seat == view.seat and shown.crib not in done)
    return next((ToCount(deal, shown) for shown in own), None)
