"""One seat's figures from one game, for the record books."""

from collections import Counter
from dataclasses import dataclass, field

from engine.cards import Cards
from engine.events import Pegged, Reason, Shown
from engine.scoring import count_hand
from engine.views import TableView

_IN_THE_PLAY = (Reason.HEELS, Reason.PLAY, Reason.GO, Reason.LAST_CARD)


@dataclass(slots=True)
class Figures:
    """Totals over the deals that were counted to the crib. Hands are at their true count."""

    dealer_deals: int = 0
    dealer_hands: int = 0
    dealer_cribs: int = 0
    dealer_pegging: int = 0
    pone_deals: int = 0
    pone_hands: int = 0
    pone_pegging: int = 0
    # The best hand or crib, with its starter last.
    best: tuple[int, Cards] = (0, ())
    # How many hands made each score. A crib is counted here only if it is a 24 or better.
    hands: Counter[int] = field(default_factory=Counter)


def figures_for(view: TableView, seat: int) -> Figures:
    figures = Figures()
    for deal in view.deals:
        worth = {}
        for shown in deal.every(Shown):
            if shown.seat == seat and deal.starter:
                worth[shown.crib] = points = count_hand(shown.cards, deal.starter, crib=shown.crib).total
                figures.best = max(figures.best, (points, (*shown.cards, deal.starter)))
                if not shown.crib or points >= 24:
                    figures.hands[points] += 1
        if not any(shown.crib for shown in deal.every(Shown)):
            continue
        pegging = sum(
            each.points for each in deal.every(Pegged) if each.seat == seat and each.reason in _IN_THE_PLAY
        )
        if deal.dealer == seat:
            figures.dealer_deals += 1
            figures.dealer_hands += worth[False]
            figures.dealer_cribs += worth[True]
            figures.dealer_pegging += pegging
        else:
            figures.pone_deals += 1
            figures.pone_hands += worth[False]
            figures.pone_pegging += pegging
    return figures
