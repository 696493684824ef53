"""Reading the play so far: where it stands, and what each card and each go says of its player's hand."""

from typing import NamedTuple

import numpy as np

from engine import events as ev
from engine.computer.expert.hands import RANKS, Array
from engine.computer.sampler.pegging import Spot, first_spot, worths
from engine.computer.sampler.piles import load_piles
from engine.computer.sampler.splits import splits_for
from engine.views import SeatView

# In points. A player strays about this far from the club player's card.
SOFTNESS = 0.2
# How often they lay one at random, as far as we can tell.
SLIP = 0.1


class Reading(NamedTuple):
    spot: Spot
    # [seat, keep]: how well that keep fits the seat's play; and how well if it lays its cards at random.
    fits: Array
    plain_fits: Array
    # [seat, rank]: whether its gos leave it able to hold that rank.
    possible: Array


def read_play(view: SeatView) -> Reading:
    rules, deal, piles = view.table.rules, view.table.deal, load_piles()
    spot = first_spot(rules, deal.dealer)
    spot.needs[: rules.sides] = [rules.target - score for score in view.table.scores]
    for pegged in deal.every(ev.Pegged):
        spot.needs[rules.side_of(pegged.seat)] += pegged.points
    # [seat, keep, rank]: the copies that it would still hold.
    left = np.tile(splits_for(rules.kept, rules.thrown).copies.astype(np.float32), (rules.seats, 1, 1))
    fits, plain_fits = both = np.ones((2, *left.shape[:2]))
    possible = np.ones((rules.seats, RANKS), bool)

    def cannot_play(seat: int) -> None:
        fitting = piles.next_pile[spot.pile] >= 0
        both[:, seat] *= left[seat] @ fitting == 0
        possible[seat, fitting] = False

    for event in deal.log:
        match event:
            case ev.Played(seat, card):
                rank, spot.mover = card.rank - 1, seat
                if seat != view.seat:
                    fits[seat] *= _chance_to_lay(rank, left[seat], worths(piles, spot))
                    plain_fits[seat] *= left[seat, :, rank]
                left[seat, :, rank] = (left[seat, :, rank] - 1).clip(min=0)
                spot.pile = piles.next_pile[spot.pile, rank]
                spot.holding[seat] -= 1
            case ev.Pegged(seat, points):
                spot.needs[rules.side_of(seat)] -= points
            case ev.SaidGo(seat):
                cannot_play(seat)
                spot.said_go[seat] = True
            case ev.CountEnded():
                # Whoever takes the go does not say it, but has no card that fits either.
                if spot.pile:
                    cannot_play(spot.mover)
                spot.pile, spot.said_go[:] = 0, False
    if view.playable:
        spot.mover = view.seat
    return Reading(spot, fits, plain_fits, possible)


def _chance_to_lay(rank: int, hands: Array, worth: Array) -> Array:
    """[hand]: the chance that a player who holds it, as copies by rank, lays this rank."""
    liking = np.exp(((worth - worth[rank]) / SOFTNESS).clip(max=50))
    holds, fitting = hands[:, rank] > 0, hands @ np.isfinite(worth)
    sensibly, at_random = holds / ((hands > 0) @ liking).clip(min=1), hands[:, rank] / fitting.clip(min=1)
    return np.asarray((1 - SLIP) * sensibly + SLIP * at_random)
