"""Dealing the unseen cards, each hand as often as it is likely."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.cards import PACK
from engine.computer.expert.compiled import compilable, compiled
from engine.computer.expert.hands import Array
from engine.computer.sampler.pegging import NONE
from engine.computer.sampler.shows import COPIES, numbered
from engine.computer.sampler.splits import splits_for
from engine.rules import Rules

_PACK = len(PACK)


class Hidden(NamedTuple):
    """What is believed of one seat's cards."""

    # The cards that it has laid.
    laid: Array
    # [keep, throw]: how likely each is, in any units.
    odds: Array


class Deals(NamedTuple):
    # [deal, hidden seat, slot]: the cards kept, with NONE in place of those that have been laid.
    held: Array
    # [deal, slot]: what those seats threw, and any card that went to the crib from the pack.
    crib: Array


def deal_unseen(rules: Rules, seats: Sequence[Hidden], unseen: Array, starters: Array, seed: int) -> Deals:
    """One deal for each of the `starters`, which no hand is then given."""
    splits = splits_for(rules.kept, rules.thrown)
    keeps = np.stack([_less(splits.keeps, seat.laid // COPIES) for seat in seats])
    running = np.stack([seat.odds.ravel() for seat in seats]).cumsum(axis=1, dtype=float)
    held = np.empty((len(starters), len(seats), rules.kept), np.int8)
    crib = np.empty((len(starters), len(seats) * rules.thrown + rules.crib_from_pack), np.int8)
    seen = sum(1 << card for card in {*numbered(PACK).tolist()} - {*unseen.tolist()})
    _deal(running, keeps, splits.throws, seen, starters, seed, Deals(held, crib))
    return Deals(held, crib)


def _less(keeps: Array, ranks: Array) -> Array:
    """With NONE in place of one card of each of these ranks."""
    keeps = keeps.copy()
    for rank in ranks:
        keeps[np.arange(len(keeps)), (keeps == rank).argmax(axis=1)] = NONE
    return keeps


@compiled()
def _deal(
    running: Array, keeps: Array, throws: Array, seen: int, starters: Array, seed: int, deals: Deals
) -> None:
    """Each seat's cards are drawn as if it were alone. If two draw the same card, the deal is made again.

    Sets of cards are the bits of a number. `running` is [seat, split]: the odds, added up so far.
    """
    np.random.seed(seed)
    (held, crib), (kept, thrown) = deals, (keeps.shape[2], throws.shape[1])
    for deal in range(len(starters)):
        seat = taken = 0
        while seat < len(running):
            keep, throw = divmod(_draw(running[seat]), len(throws))
            hand = 0
            for slot in range(kept + thrown):
                rank = keeps[seat, keep, slot] if slot < kept else throws[throw, slot - kept]
                card = NONE if rank == NONE else _any_card(seen | hand, COPIES * rank, COPIES)
                hand |= 0 if card == NONE else 1 << card
                if slot < kept:
                    held[deal, seat, slot] = card
                else:
                    crib[deal, seat * thrown + slot - kept] = card
            clash = hand & (taken | 1 << starters[deal])
            seat, taken = (0, 0) if clash else (seat + 1, taken | hand)
        for slot in range(len(running) * thrown, crib.shape[1]):
            crib[deal, slot] = card = _any_card(seen | taken | 1 << starters[deal], 0, _PACK)
            taken |= 1 << card


@compilable()
def _draw(running: Array) -> int:
    low, high, mark = 0, len(running) - 1, np.random.random() * running[-1]
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if running[middle] > mark else (middle + 1, high)
    return low


@compilable()
def _any_card(gone: int, lowest: int, among: int) -> int:
    while True:
        card = lowest + int(np.random.random() * among)
        if not gone >> card & 1:
            return card
