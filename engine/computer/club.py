"""The club player: throws by the averages, and looks one card ahead in the play. It goes out when it can."""

from collections import Counter
from math import comb

from engine.actions import Action, Play, Throw
from engine.cards import Card, Cards, without
from engine.computer import finish
from engine.computer.averages import crib_average, hand_average
from engine.computer.option import Option
from engine.pegging import LIMIT, peg_cards
from engine.views import Phase, SeatView

# In points: what it takes a reply that pegs out to be worth.
PEGGING_OUT = 15


def choose(view: SeatView) -> Action:
    best = options(view)[0].cards
    return Throw(best) if view.table.phase is Phase.THROW else Play(*best)


def options(view: SeatView) -> list[Option]:
    """Best first: whatever is seen to win, and then by points. It has no idea of win chances."""
    if view.table.phase is Phase.THROW:
        found = [_throw(view, thrown) for thrown in finish.choices(view)]
    else:
        # Between equals, a high card goes first: low ones are wanted later, for gos and 31s.
        found = [Option((card,), 0, _play_worth(view, card)) for card in reversed(view.playable)]
    return sorted(
        found, key=lambda option: (finish.sureness(view, option.cards), option.points), reverse=True
    )


def _throw(view: SeatView, thrown: Cards) -> Option:
    crib = crib_average(tuple(card.rank for card in thrown))
    hand = hand_average(without(view.hand, thrown), view.unseen)
    return Option(thrown, 0, 0, hand, crib if view.own_crib else -crib)


def _play_worth(view: SeatView, card: Card) -> float:
    laid, sure = peg_cards((*view.table.deal.pile, card)), finish.sure_points(view, card)
    followers = finish.followers(view)
    if not followers or laid.total == LIMIT or sure >= finish.need_of(view, view.seat):
        return sure
    reply = _expected_reply(view, card, followers[0])
    return laid.points + (reply if view.table.rules.side_of(followers[0]) == view.side else -reply)


def _expected_reply(view: SeatView, card: Card, seat: int) -> float:
    """The mean of that seat's best reply, if it holds random unseen cards. Having to say go is worth -1."""
    pile, unseen, held = (*view.table.deal.pile, card), view.unseen, view.table.holding[seat]
    cards_by_points: Counter[int] = Counter()
    for rank, copies in Counter(each.rank for each in unseen).items():
        reply = Card(rank, "")
        laid = peg_cards((*pile, reply))
        if laid.total > LIMIT:
            cards_by_points[-1] += copies
        elif finish.pegs_out_after(view, card, seat, reply):
            cards_by_points[PEGGING_OUT] += copies
        else:
            cards_by_points[laid.points] += copies
    total = no_better = 0
    for points, cards in sorted(cards_by_points.items()):
        total += points * (comb(no_better + cards, held) - comb(no_better, held))
        no_better += cards
    return total / comb(len(unseen), held)
