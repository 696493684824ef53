"""The beginner, who makes a learner's mistakes.

It keeps the points that it can see in its hand, with no thought for the starter, and thinks of the crib only
between equal keeps. In the play it takes the points in front of it, sometimes overlooks a run, and never asks
what the reply will be. Under muggins it sometimes miscounts. None of this goes for a win that it can see.
"""

from random import Random

from engine.actions import Action, Play, Throw
from engine.cards import Card, Cards, without
from engine.computer import finish
from engine.pegging import peg_cards
from engine.scoring import count_hand, count_ranks
from engine.views import Phase, SeatView

SPOTS_A_RUN = 0.7
# How far out its count is, and how often: a missed fifteen or nobs, or a fifteen counted twice.
MISCOUNTS = {0: 0.8, -2: 0.12, -1: 0.03, 2: 0.05}


def choose(view: SeatView, chance: Random) -> Action:
    # Shuffled, so that of several choices that look the same to it, it may make any.
    if view.table.phase is Phase.THROW:
        throws = finish.surest(view)
        chance.shuffle(throws)
        return Throw(max(throws, key=lambda thrown: _throw_looks(view, thrown)))

    spots_runs = chance.random() < SPOTS_A_RUN

    def points_seen(card: Card) -> int:
        laid = peg_cards((*view.table.deal.pile, card))
        return laid.points if spots_runs else laid.points - laid.run

    cards = [card for (card,) in finish.surest(view)]
    return Play(max(chance.sample(cards, len(cards)), key=points_seen))


def miscount(chance: Random) -> int:
    return chance.choices(list(MISCOUNTS), list(MISCOUNTS.values()))[0]


def _throw_looks(view: SeatView, thrown: Cards) -> tuple[int, int]:
    ranks = tuple(card.rank for card in thrown)
    gift = count_ranks(ranks).total + ranks.count(5)
    return count_hand(without(view.hand, thrown), None).total, gift if view.own_crib else -gift
