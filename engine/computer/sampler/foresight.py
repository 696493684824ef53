"""The lines of play behind the sampler's figures, written out for the coach."""

from collections import defaultdict
from functools import cache
from math import comb

import numpy as np

from engine.cards import PACK, Card, Cards
from engine.computer.expert.hands import RANKS, Array, copies_of
from engine.computer.outcomes import Outcomes, WeightedOutcome, line_of
from engine.computer.sampler.pegging import NONE
from engine.computer.sampler.shows import COPIES
from engine.computer.sampler.trials import Trials
from engine.views import SeatView

_UNSUITED = [Card(card.rank, "") for card in PACK]
# Enough for the weights to settle.
_ROUNDS = 15


def outcomes(view: SeatView, cards: Cards) -> Outcomes:
    """From the same deals as `options`. Those with the same ranks, played the same way, are merged."""
    trials = Trials(view)
    plain = _plain_weights(view, trials)

    @cache
    def hand_of(*held: int) -> Cards:
        return tuple(_UNSUITED[card] for card in held if card != NONE)

    hidden = [tuple(hand_of(*hand) for hand in hands) for hands in np.sort(trials.held).tolist()]

    def after(card: Card) -> list[WeightedOutcome]:
        trial, alike = trials.of((card,)), defaultdict(list)
        for deal, turns in enumerate(
            zip(trial.plays.seats.tolist(), trial.plays.cards.tolist(), strict=True)
        ):
            laid = ((seat, each) for seat, each in zip(*turns, strict=True) if seat != NONE)
            played = tuple((seat, (PACK if seat == view.seat else _UNSUITED)[each]) for seat, each in laid)
            alike[hidden[deal], played].append(deal)
        return [
            WeightedOutcome(
                hands,
                len(deals) / len(hidden),
                float(plain[deals].sum()),
                line_of(view.table, played),
                float(trial.win_chances[deals].sum() / len(deals)),
            )
            for (hands, played), deals in alike.items()
        ]

    return {card: after(card) for card in cards}


def _plain_weights(view: SeatView, trials: Trials) -> Array:
    """[deal]: weights by which each seat holds each rank as often as it would by chance, given its gos."""
    wanted = []
    for seat in view.table.rules.around_from(view.seat)[:-1]:
        pool, held = copies_of(view.unseen) * trials.possible[seat], view.table.holding[seat]
        for rank in range(RANKS):
            by_chance = 1 - comb(pool.sum() - pool[rank], held) / comb(pool.sum(), held)
            has_one = (trials.held[:, seat] // COPIES == rank).any(axis=1)
            if 0 < has_one.mean() < 1:
                wanted.append((has_one, by_chance))
    weights = np.full(len(trials.held), 1 / len(trials.held))
    for has_one, by_chance in wanted * _ROUNDS:
        weights[has_one] *= by_chance / weights[has_one].sum()
        weights[~has_one] *= (1 - by_chance) / weights[~has_one].sum()
    return weights
