"""The order of the play, for compiled code."""

from typing import NamedTuple

from numba import int64

from engine.computer.expert.compiled import compilable, compiled
from engine.computer.expert.hands import DEALER, HEELS, JACKS, PONE, RANKS
from engine.computer.expert.model import Model

# A move is a rank, or this.
GO = RANKS
# A need that no one deal could meet.
FAR = 84


class Turn(NamedTuple):
    """What both players can see. A need is the points that would reach the game hole."""

    pile: int
    # PONE or DEALER.
    mover: int
    # The other player has said go, or has no cards.
    go: bool
    pone_need: int
    dealer_need: int


@compilable()
def first_turn(pone_need: int, dealer_need: int) -> Turn:
    return Turn(0, PONE, False, pone_need, dealer_need)


@compilable()
def with_starter(first: Turn, starter: int) -> Turn:
    """The first turn, once the dealer has taken any points for his heels."""
    return first_turn(first.pone_need, first.dealer_need - HEELS * (starter == JACKS))


@compilable()
def need_of(turn: Turn, role: int) -> int:
    return turn.dealer_need if role == DEALER else turn.pone_need


@compilable()
def pegged_out(turn: Turn) -> bool:
    return min(turn.pone_need, turn.dealer_need) <= 0


@compiled(inline=True)
def step(model: Model, turn: Turn, move: int) -> Turn:
    """The turn after this move. A player with no cards says go, so the last card scores as any go does."""
    if move == GO:
        # The second go ends the count, and scores one.
        points, pile, go = int(turn.go), 0 if turn.go else turn.pile, not turn.go
        mover = 1 - turn.mover
    else:
        points, pile = int64(model.points[turn.pile, move]), int64(model.next_pile[turn.pile, move])
        # After a go the mover plays on, unless 31 has ended the count.
        go = turn.go and pile != 0
        mover = turn.mover if go else 1 - turn.mover
    dealers = points * (turn.mover == DEALER)
    return Turn(pile, mover, go, turn.pone_need - (points - dealers), turn.dealer_need - dealers)


@compilable()
def count_fitting(model: Model, pile: int, hand: int) -> int:
    """How many of the hand's choices fit on the pile. They are its lowest."""
    for slot in range(4):
        rank = model.choices[hand, slot]
        if rank < 0 or model.next_pile[pile, rank] < 0:
            return slot
    return 4
