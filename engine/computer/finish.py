"""The game that is in front of a seat. No level passes up a win that it can see."""

from itertools import combinations

from engine.cards import Card, Cards, without
from engine.events import Played
from engine.pegging import LIMIT, count_of, peg_cards, playable
from engine.scoring import count_hand, count_ranks
from engine.views import Phase, SeatView

# Up to this count any card fits, so nobody says go.
_ANY_FITS = LIMIT - 10


def need_of(view: SeatView, seat: int) -> int:
    rules = view.table.rules
    return rules.target - view.table.scores[rules.side_of(seat)]


def choices(view: SeatView) -> list[Cards]:
    """Every legal throw, or each card that can be laid."""
    if view.table.phase is Phase.THROW:
        return list(combinations(view.hand, view.table.rules.thrown))
    return [(card,) for card in view.playable]


def surest(view: SeatView) -> list[Cards]:
    """The choices that win the game, if any is seen to. Otherwise all of them."""
    rated = {cards: sureness(view, cards) for cards in choices(view)}
    return [cards for cards, sure in rated.items() if sure == max(rated.values())]


def sureness(view: SeatView, cards: Cards) -> int:
    """2 for the quickest way out, 1 for a slower one, and 0 if the choice is not seen to win."""
    return _throw_sureness(view, cards) if view.table.phase is Phase.THROW else _card_sureness(view, *cards)


def _throw_sureness(view: SeatView, thrown: Cards) -> int:
    """The hand is enough on any starter; or it is with what we throw to our own crib, which counts last."""
    kept, need, starters = without(view.hand, thrown), need_of(view, view.seat), view.unseen

    def in_crib(starter: Card) -> int:
        return count_ranks(tuple(sorted(card.rank for card in (*thrown, starter)))).total

    if all(count_hand(kept, starter).total >= need for starter in starters):
        return 2
    return view.own_crib and all(count_hand(kept, each).total + in_crib(each) >= need for each in starters)


def _card_sureness(view: SeatView, card: Card) -> int:
    """It pegs out; or the hand is then enough, and no reply could peg out first."""
    deal = view.table.deal
    left = need_of(view, view.seat) - sure_points(view, card)
    if left <= 0:
        return 2
    laid = (played.card for played in deal.every(Played) if played.seat == view.seat)
    return count_hand((*view.hand, *laid), deal.starter).total >= left and not _lets_out(view, card)


def followers(view: SeatView) -> list[int]:
    """The other seats that might lay a card in this count, in turn."""
    table = view.table
    others = table.rules.around_from(view.seat)[:-1]
    return [seat for seat in others if table.holding[seat] and seat not in table.deal.said_go]


def sure_points(view: SeatView, card: Card) -> int:
    """What the card scores, with the go if no other player could lay a card after it."""
    pile = (*view.table.deal.pile, card)
    laid = peg_cards(pile)
    answered = followers(view) and (laid.total <= _ANY_FITS or playable(view.unseen, pile))
    return laid.points + (laid.total < LIMIT and not answered)


def pegs_out_after(view: SeatView, card: Card, seat: int, reply: Card) -> bool:
    """Whether that seat would peg out by answering our card with this one, which must fit."""
    pile = (*view.table.deal.pile, card, reply)
    laid = peg_cards(pile)
    short = need_of(view, seat) - laid.points
    if short == 1 and laid.total < LIMIT:
        # It takes the go, if nobody else can follow.
        return followers(view) == [seat] and not playable(without(view.hand, (card,)), pile)
    return short <= 0


def _lets_out(view: SeatView, card: Card) -> bool:
    pile = (*view.table.deal.pile, card)
    may_be_next = followers(view)[: 1 if count_of(pile) <= _ANY_FITS else None]
    rivals = [seat for seat in may_be_next if view.table.rules.side_of(seat) != view.side]
    replies = playable(view.unseen, pile)
    return any(pegs_out_after(view, card, seat, reply) for seat in rivals for reply in replies)
