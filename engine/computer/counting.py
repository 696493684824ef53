"""The computer's claims and calls, under muggins."""

from engine.actions import Call, Claim
from engine.computer.finish import need_of
from engine.events import Claimed, Shown
from engine.scoring import NINETEEN, count_hand
from engine.views import Phase, SeatView


def count_aloud(view: SeatView, error: int = 0) -> Claim | Call:
    """Claim or call the hand on show. It is `error` points out, unless the game is at stake."""
    deal = view.table.deal
    shown = deal.every(Shown)[-1]
    true = count_hand(shown.cards, deal.starter, crib=shown.crib).total
    # What is miscounted, either way, can go to the player on the left.
    at_stake = true >= need_of(view, view.seat) or abs(error) >= need_of(
        view, view.table.rules.left_of(view.seat)
    )
    believed = true + error if 0 <= true + error < NINETEEN and not at_stake else true
    if view.table.phase is Phase.CLAIM:
        return Claim(believed)
    return Call(believed if believed > deal.every(Claimed)[-1].points else None)
