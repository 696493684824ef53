"""The club player: throws by the averages, and looks one card ahead in the play."""

from collections import Counter
from itertools import combinations
from math import comb

from engine.actions import Action, Play, Throw
from engine.cards import Card, Cards, value_of, without
from engine.computer.averages import crib_average, hand_average
from engine.computer.option import Option
from engine.pegging import LIMIT, peg
from engine.views import Phase, SeatView

MOST_FOR_A_CARD = 14


def choose(view: SeatView) -> Action:
    best = options(view)[0].cards
    return Throw(best) if view.table.phase is Phase.THROW else Play(*best)


def options(view: SeatView) -> list[Option]:
    """Best first, by points. It has no idea of win chances."""
    if view.table.phase is Phase.THROW:
        found = [_throw(view, thrown) for thrown in combinations(view.hand, view.table.rules.thrown)]
    else:
        # Between equals, a high card goes first: low ones are wanted later, for gos and 31s.
        found = [Option((card,), 0, _play_worth(view, card)) for card in reversed(view.playable)]
    return sorted(found, key=lambda option: -option.points)


def _throw(view: SeatView, thrown: Cards) -> Option:
    crib = crib_average(tuple(card.rank for card in thrown))
    hand = hand_average(without(view.hand, thrown), view.unseen)
    return Option(thrown, 0, 0, hand, crib if view.own_crib else -crib)


def _play_worth(view: SeatView, card: Card) -> float:
    table = view.table
    pile = [laid.rank for laid in (*table.deal.pile, card)]
    laid = peg(pile)
    if table.scores[view.side] + laid.points >= table.rules.target:
        # Nobody replies to the winning card, and nothing is worth more.
        return laid.points + MOST_FOR_A_CARD
    others = table.rules.around_from(view.seat)[:-1]
    follower = next((seat for seat in others if table.holding[seat] and seat not in table.deal.said_go), None)
    if follower is None or laid.total == LIMIT:
        return laid.points + (laid.total < LIMIT)
    reply = _expected_reply(pile, view.unseen, table.holding[follower])
    return laid.points + (reply if table.rules.side_of(follower) == view.side else -reply)


def _expected_reply(pile: list[int], unseen: Cards, held: int) -> float:
    """The mean of the best reply from `held` random unseen cards. Having to say go is worth -1."""
    room = LIMIT - sum(map(value_of, pile))
    cards_by_points: Counter[int] = Counter()
    for rank, copies in Counter(card.rank for card in unseen).items():
        cards_by_points[peg([*pile, rank]).points if value_of(rank) <= room else -1] += copies
    total = no_better = 0
    for points, cards in sorted(cards_by_points.items()):
        total += points * (comb(no_better + cards, held) - comb(no_better, held))
        no_better += cards
    return total / comb(len(unseen), held)
