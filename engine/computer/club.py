"""The club player: throws by the averages, and looks one card ahead in the play. It goes out when it can."""

from collections import Counter
from itertools import combinations
from math import comb

from engine.actions import Action, Play, Throw
from engine.cards import Card, Cards, value_of, without
from engine.computer.averages import crib_average, hand_average
from engine.computer.option import Option
from engine.pegging import LIMIT, peg, peg_cards
from engine.scoring import count_hand, count_ranks
from engine.views import Phase, SeatView


def choose(view: SeatView) -> Action:
    best = options(view)[0].cards
    return Throw(best) if view.table.phase is Phase.THROW else Play(*best)


def options(view: SeatView) -> list[Option]:
    """Best first: whatever is sure to go out, and then by points. It has no idea of win chances."""
    if view.table.phase is Phase.THROW:
        throws = [_throw(view, thrown) for thrown in combinations(view.hand, view.table.rules.thrown)]
        return sorted(
            throws, key=lambda option: (_counts_out(view, option.cards), option.points), reverse=True
        )
    # Between equals, a high card goes first: low ones are wanted later, for gos and 31s.
    cards = [Option((card,), 0, _play_worth(view, card)) for card in reversed(view.playable)]
    return sorted(cards, key=lambda option: (_pegs_out(view, *option.cards), option.points), reverse=True)


def _need(view: SeatView) -> int:
    return view.table.rules.target - view.table.scores[view.side]


def _throw(view: SeatView, thrown: Cards) -> Option:
    crib = crib_average(tuple(card.rank for card in thrown))
    hand = hand_average(without(view.hand, thrown), view.unseen)
    return Option(thrown, 0, 0, hand, crib if view.own_crib else -crib)


def _counts_out(view: SeatView, thrown: Cards) -> tuple[bool, bool]:
    """Whether the hand is enough on any starter; and whether it is with what we throw to our own crib.

    The crib is counted last. So the hand alone ranks higher, and a gift to their crib comes too late.
    """
    kept, need, starters = without(view.hand, thrown), _need(view), view.unseen

    def in_crib(starter: Card) -> int:
        return (
            count_ranks(tuple(sorted(card.rank for card in (*thrown, starter)))).total if view.own_crib else 0
        )

    return (
        all(count_hand(kept, starter).total >= need for starter in starters),
        all(count_hand(kept, starter).total + in_crib(starter) >= need for starter in starters),
    )


def _follower(view: SeatView) -> int | None:
    """The next seat that might lay a card in this count."""
    table = view.table
    others = table.rules.around_from(view.seat)[:-1]
    return next((seat for seat in others if table.holding[seat] and seat not in table.deal.said_go), None)


def _sure_points(view: SeatView, card: Card) -> int:
    """What the card scores, with the go if no other player could lay a card after it."""
    laid = peg_cards((*view.table.deal.pile, card))
    answered = _follower(view) is not None and any(laid.total + other.value <= LIMIT for other in view.unseen)
    go = 1 if laid.total < LIMIT and not answered else 0
    return laid.points + go


def _pegs_out(view: SeatView, card: Card) -> bool:
    return _sure_points(view, card) >= _need(view)


def _play_worth(view: SeatView, card: Card) -> float:
    table, follower = view.table, _follower(view)
    pile = [laid.rank for laid in (*table.deal.pile, card)]
    laid = peg(pile)
    if follower is None or laid.total == LIMIT or _pegs_out(view, card):
        return _sure_points(view, card)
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
