"""The play, with a club player in every seat. Each chooses from its own cards and what is on the table."""

from copy import copy
from typing import Annotated, NamedTuple

import numpy as np
from numba import int64

from engine.computer.club import PEGGING_OUT
from engine.computer.expert.compiled import Record, compilable, compiled
from engine.computer.expert.hands import RANKS, Array
from engine.computer.sampler.piles import MOST_HELD, UNSEEN, Piles
from engine.computer.sampler.shows import COPIES
from engine.rules import Rules

MOST_SEATS = 4
# In place of a card, a seat or a side.
NONE = -1
# In points: a card that pegs out is worth more than any other.
_OUT = 100.0
# Between equals, a high card goes first.
_BY_RANK = 1e-3


class Spot(Record):
    """A turn in the play, as everyone at the table knows it."""

    seats: Annotated[int, np.int64]
    one_count: Annotated[bool, np.bool_]
    pile: Annotated[int, np.int64]
    mover: Annotated[int, np.int64]
    # By seat: its side, how many cards it holds, and whether it has said go in this count.
    side: Annotated[Array, np.int64, (MOST_SEATS,)]
    holding: Annotated[Array, np.int64, (MOST_SEATS,)]
    said_go: Annotated[Array, np.int8, (MOST_SEATS,)]
    # By side: the points that would reach the game hole.
    needs: Annotated[Array, np.int64, (MOST_SEATS,)]


class _Hands(Record):
    """[seat, slot], for as many slots as the seat holds cards."""

    cards: Annotated[Array, np.int64, (MOST_SEATS, MOST_HELD)]
    whims: Annotated[Array, np.float32, (MOST_SEATS, MOST_HELD)]


# Copying a record is much quicker than making one.
_NO_SPOT, _NO_HANDS = Spot.zeros(), _Hands.zeros()


def first_spot(rules: Rules, dealer: int) -> Spot:
    """The pone's lead. The needs are left for the caller."""
    spot = copy(_NO_SPOT)
    spot.seats, spot.one_count = rules.seats, rules.one_count
    spot.side[:] = [rules.side_of(seat) for seat in range(MOST_SEATS)]
    spot.mover, spot.holding[: rules.seats] = rules.left_of(dealer), rules.kept
    return spot


class Plays(NamedTuple):
    """How the play went in each of many deals."""

    # [deal, turn]: the seat and the card, and NONE once it is over.
    seats: Array
    cards: Array
    # [deal, turn]: what that card scored, with any go.
    points: Array
    # [deal, side]: what is still needed. It is 0 or less for a side that has pegged out.
    needs: Array


def play_out(piles: Piles, start: Spot, hands: Array, needs: Array, whims: Array, first: int = NONE) -> Plays:
    """Play each deal to its end, beginning with the card `first` if one is given.

    `hands` is [deal, seat, slot], with NONE in empty slots, and `needs` is [deal, side]. `whims` is
    [deal, seat, rank]: the points by which that player likes that rank more than the club player does.
    """
    shape = len(hands), int(start.holding.sum())
    seats, cards = np.full((2, *shape), NONE, np.int8)
    plays = Plays(seats, cards, np.zeros(shape, np.int8), needs.astype(np.int64, order="C"))
    _play_out(piles, start, (copy(start), copy(_NO_HANDS)), (hands, whims), first, plays)
    return plays


@compiled()
def worths(piles: Piles, spot: Spot) -> Array:
    """[rank]: what the club player thinks that card worth, or minus infinity if it does not fit."""
    found, follower = np.empty(RANKS), _follower(spot)
    for rank in range(RANKS):
        found[rank] = _worth(piles, spot, follower, rank)
    return found


@compiled()
def _play_out(
    piles: Piles,
    start: Spot,
    space: tuple[Spot, _Hands],
    deals: tuple[Array, Array],
    first: int,
    plays: Plays,
) -> None:
    (spot, hands), (dealt, whims), (seats, cards, points, needs) = space, deals, plays
    for deal in range(len(dealt)):
        _rewind(spot, start)
        over = False
        for seat in range(spot.seats):
            side = spot.side[seat]
            spot.needs[side] = needs[deal, side]
            over |= needs[deal, side] <= 0
            held = 0
            for slot in range(dealt.shape[2]):
                card = dealt[deal, seat, slot]
                if card != NONE:
                    hands.cards[seat, held] = card
                    hands.whims[seat, held] = whims[deal, seat, card // COPIES]
                    held += 1
        turn = 0
        while not over:
            seat, side = spot.mover, spot.side[spot.mover]
            card = _take_card(piles, spot, hands, first if turn == 0 else NONE)
            scored = _lay(piles, spot, hands, card // COPIES)
            seats[deal, turn], cards[deal, turn], points[deal, turn] = seat, card, scored
            needs[deal, side] = spot.needs[side] = spot.needs[side] - scored
            over = spot.mover == NONE or spot.needs[side] <= 0
            turn += 1


@compilable()
def _rewind(spot: Spot, start: Spot) -> None:
    spot.pile, spot.mover = start.pile, start.mover
    for seat in range(MOST_SEATS):
        spot.holding[seat], spot.said_go[seat] = start.holding[seat], start.said_go[seat]


@compilable()
def _left_of(spot: Spot, seat: int) -> int:
    return seat + 1 if seat + 1 < spot.seats else 0


@compilable()
def _follower(spot: Spot) -> int:
    """The next seat that might lay a card in this count."""
    seat = _left_of(spot, spot.mover)
    while seat != spot.mover and (spot.said_go[seat] or not spot.holding[seat]):
        seat = _left_of(spot, seat)
    return NONE if seat == spot.mover else seat


@compilable()
def _worth(piles: Piles, spot: Spot, follower: int, rank: int) -> float:
    after, side = piles.next_pile[spot.pile, rank], spot.side[spot.mover]
    if after < 0:
        return -np.inf
    points = piles.points[spot.pile, rank] + (follower == NONE and after > 0)
    if points >= spot.needs[side]:
        return _OUT
    if follower == NONE or after == 0:
        return float(points + _BY_RANK * rank)
    held, need = spot.holding[follower], spot.needs[spot.side[follower]]
    reply = float(piles.reply[after, held])
    if piles.best_reply[after] >= need:
        for answer in range(RANKS):
            if piles.points[after, answer] >= need:
                reply += (PEGGING_OUT - need) * held * (COPIES - (answer == rank)) / UNSEEN
    return float(points + _BY_RANK * rank + (reply if spot.side[follower] == side else -reply))


@compilable()
def _take_card(piles: Piles, spot: Spot, hands: _Hands, forced: int) -> int:
    """The mover chooses a card, and takes it from their hand."""
    seat, follower, chosen, best = spot.mover, _follower(spot), 0, -np.inf
    last = spot.holding[seat] = spot.holding[seat] - 1
    for slot in range(last + 1 if last else 0):
        card = hands.cards[seat, slot]
        liking = _worth(piles, spot, follower, int64(card // COPIES)) + hands.whims[seat, slot]
        if card == forced or liking > best:
            chosen, best = slot, np.inf if card == forced else liking
    card = hands.cards[seat, chosen]
    hands.cards[seat, chosen], hands.whims[seat, chosen] = hands.cards[seat, last], hands.whims[seat, last]
    return int(card)


@compilable()
def _lay(piles: Piles, spot: Spot, hands: _Hands, rank: int) -> int:
    """Give what the card scores, and pass the turn on. The mover is NONE when the play is over."""
    points, spot.pile = int(piles.points[spot.pile, rank]), piles.next_pile[spot.pile, rank]
    if spot.pile:
        if _pass_turn(piles, spot, hands):
            return points
        points, spot.pile = points + 1, 0
    for seat in range(spot.seats):
        spot.said_go[seat] = False
    if spot.one_count or not _pass_turn(piles, spot, hands):
        spot.mover = NONE
    return points


@compilable()
def _pass_turn(piles: Piles, spot: Spot, hands: _Hands) -> bool:
    """To the next seat with a card that fits, if any has one."""
    seat = spot.mover
    for _ in range(spot.seats):
        seat = _left_of(spot, seat)
        for slot in range(spot.holding[seat]):
            if piles.next_pile[spot.pile, hands.cards[seat, slot] // COPIES] >= 0:
                spot.mover = seat
                return True
        spot.said_go[seat] = True
    return False
