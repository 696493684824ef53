"""The computer's claims and calls, under muggins."""

from engine.actions import Call, Claim
from engine.events import Claimed, Shown
from engine.scoring import NINETEEN, count_hand
from engine.views import Phase, SeatView


def count_aloud(view: SeatView, error: int = 0) -> Claim | Call:
    """Claim, or call, what it makes of the hand on show. `error` is how far out it is."""
    deal = view.table.deal
    shown = deal.every(Shown)[-1]
    true = count_hand(shown.cards, deal.starter, crib=shown.crib).total
    believed = true + error if 0 <= true + error < NINETEEN else true
    if view.table.phase is Phase.CLAIM:
        return Claim(believed)
    return Call(believed if believed > deal.every(Claimed)[-1].points else None)
