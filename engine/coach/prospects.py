"""What a seat can work out for itself: who needs what, and what its hand will be worth."""

from collections import Counter

from engine.cards import PACK, Card, Cards
from engine.events import Played
from engine.pegging import peg_cards
from engine.scoring import count_hand
from engine.views import Phase, SeatView

# A side that needs no more than this is about two deals from home.
END_IN_SIGHT = 26


def needs(view: SeatView) -> tuple[int, int]:
    """The points that this seat's side needs, and those that its nearest rival does."""
    table = view.table
    rivals = (score for side, score in enumerate(table.scores) if side != view.side)
    return table.rules.target - table.scores[view.side], table.rules.target - max(rivals)


def counts_first(view: SeatView) -> bool:
    return view.seat == view.table.rules.left_of(view.table.deal.dealer)


def kept_after(hand: Cards, thrown: Cards) -> Cards:
    """Cards with no suits can be repeated, and then only one copy goes."""
    return tuple(sorted((Counter(hand) - Counter(thrown)).elements()))


def after_each_cut(hand: Cards, thrown: Cards) -> list[tuple[Card, int]]:
    """Each starter that could be turned, with what the cards kept would then count."""
    pack = PACK if hand[0].suit else tuple(Card(card.rank, "") for card in PACK)
    kept = kept_after(hand, thrown)
    return [(starter, count_hand(kept, starter).total) for starter in kept_after(pack, hand)]


def in_hand(view: SeatView) -> int:
    """During the play: what this seat's hand will count in the show."""
    deal = view.table.deal
    laid = (played.card for played in deal.every(Played) if played.seat == view.seat)
    return count_hand((*view.hand, *laid), deal.starter).total


def sure_to_go_out(view: SeatView, cards: Cards) -> bool:
    """Whether this throw or card leaves enough to reach the game hole, if the hand gets to be counted."""
    need = needs(view)[0]
    if view.table.phase is Phase.THROW:
        return need <= END_IN_SIGHT and all(total >= need for _, total in after_each_cut(view.hand, cards))
    return peg_cards(view.table.deal.pile + cards).points + in_hand(view) >= need
