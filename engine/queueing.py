"""Choosing a card before its turn. Only the seat's own view is used, so no answer gives a card away."""

from dataclasses import dataclass, field

from engine.cards import Card, Cards
from engine.pegging import peg_cards, playable
from engine.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class CardQueue:
    """The card that one seat has chosen ahead of its turn. It is as secret as the seat's hand."""

    card: Card | None = field(default=None, repr=False)
    # Laid for the seat since it last made a move itself, so its player may not have seen them go.
    laid: Cards = ()


@dataclass(frozen=True, slots=True)
class TooHigh:
    """The queued card would take the count to this."""

    count: int


@dataclass(frozen=True, slots=True)
class Outscored:
    """Another card would peg more."""

    by: Card
    points: int


def has_play_ahead(view: SeatView) -> bool:
    """Whether the seat has thrown, and holds a card that it may yet lay in this deal."""
    table = view.table
    cards = playable(view.hand, table.deal.pile) if table.rules.one_count else view.hand
    return table.phase in (Phase.THROW, Phase.PLAY) and bool(view.thrown and cards)


def why_held(view: SeatView, card: Card) -> TooHigh | Outscored | None:
    """Why a queued card is not laid, now that its turn has come.

    The point for a go is left out, since it depends on the other hands.
    """
    pile = view.table.deal.pile
    if card not in view.playable:
        return TooHigh(view.table.deal.count + card.value)
    points = {each: peg_cards((*pile, each)).points for each in view.playable}
    best = max(points, key=points.__getitem__)
    return Outscored(best, points[best]) if points[best] > points[card] else None


def unasked_card(view: SeatView, queued: Card | None) -> Card | None:
    """What a seat lays without being asked: its last card, or the one that it queued.

    Any other card that is forced must still be asked for, or its speed would show that the rest do not fit.
    """
    if not view.playable:
        return None
    if len(view.hand) == 1:
        return view.hand[0]
    return queued if queued and why_held(view, queued) is None else None
