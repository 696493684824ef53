"""The beginner, who makes a learner's mistakes.

It keeps the points that it can see in its hand, with no thought for the starter or whose crib it is.
In the play it takes the points in front of it, sometimes overlooks a run, and never asks what the reply
will be.
"""

from itertools import combinations
from random import Random

from engine.actions import Action, Play, Throw
from engine.cards import Card, without
from engine.pegging import peg_cards
from engine.scoring import count_hand
from engine.views import Phase, SeatView

SPOTS_A_RUN = 0.7


def choose(view: SeatView, chance: Random) -> Action:
    if view.table.phase is Phase.THROW:
        throws = list(combinations(view.hand, view.table.rules.thrown))
        chance.shuffle(throws)
        return Throw(max(throws, key=lambda thrown: count_hand(without(view.hand, thrown), None).total))

    spots_runs = chance.random() < SPOTS_A_RUN

    def points_seen(card: Card) -> int:
        laid = peg_cards((*view.table.deal.pile, card))
        return laid.points if spots_runs else laid.points - laid.run

    return Play(max(view.playable, key=lambda card: (points_seen(card), card.rank)))
