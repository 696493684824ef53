"""Advice on one decision. Importing this does not load the expert."""

from typing import NamedTuple

from engine.cards import Cards
from engine.computer import expert_for
from engine.computer.option import Option
from engine.computer.outcomes import Outcomes
from engine.errors import BadCards, IllegalMove
from engine.rules import STANDARD, Rules
from engine.views import Deal, Phase, SeatView, TableView

# DeLynn Colvert's Theory of 26: what the dealer and the pone make in an average deal.
DEALER_PAR, PONE_PAR = 16.2, 10.2


def options(view: SeatView) -> list[Option]:
    """Every legal throw or card, best first."""
    return expert_for(view.table.rules).options(view)


def outcomes(view: SeatView, cards: Cards) -> Outcomes:
    """How the expert sees the play going after each of these cards."""
    return expert_for(view.table.rules).outcomes(view, cards)


def is_forced(view: SeatView) -> bool:
    """Whether every card that can be laid is of one rank. Suits do not matter in the play."""
    return len({card.rank for card in view.playable}) == 1


def rank_throws(hand: Cards, *, dealing: bool, scores: tuple[int, int] | None = None) -> list[Option]:
    """Best first: by points, or by win chance if there are scores. Without them, every win chance is 0."""
    from engine.computer.expert.throw import Throws

    if len(hand) != STANDARD.dealt:
        raise BadCards(f"expected {STANDARD.dealt} cards to throw from, but got {len(hand)}")
    if scores is None:
        throws = Throws(hand, dealing=dealing)
        return sorted(throws.options([0] * len(throws.thrown)), key=lambda option: -option.points)
    if not all(0 <= score < STANDARD.target for score in scores):
        raise IllegalMove(f"scores run from 0 to {STANDARD.target - 1} while a game is being played")
    from engine.computer.expert import player

    return player.throw_options(Throws(hand, dealing=dealing, scores=scores))


def view_to_throw(hand: Cards, *, dealing: bool, scores: tuple[int, int] | None = None) -> SeatView:
    """The position that `rank_throws` weighs, for marking and explaining. The cards need have no suits."""
    scores = scores or (0, 0)
    deal = Deal(number=1, dealer=0 if dealing else 1, scores=scores)
    table = TableView(
        rules=STANDARD,
        cuts=(),
        scores=scores,
        back_pegs=scores,
        deals=(deal,),
        phase=Phase.THROW,
        waiting=(0, 1),
        holding=(len(hand), len(hand)),
        result=None,
    )
    return SeatView(table, seat=0, prompt=0, hand=tuple(sorted(hand)), thrown=())


class Standing(NamedTuple):
    """A player's score at the start of this deal, and par for the deals that they have had."""

    score: int
    par: int


def par_applies(rules: Rules) -> bool:
    return (rules.seats, rules.dealt) == (STANDARD.seats, STANDARD.dealt)


def against_par(view: SeatView) -> tuple[Standing, Standing] | None:
    """Mine and the opponent's. None in the first deal."""
    *past, _ = view.table.deals
    if not past:
        return None

    def standing(seat: int) -> Standing:
        par = sum(DEALER_PAR if deal.dealer == seat else PONE_PAR for deal in past)
        return Standing(past[-1].scores[seat], round(par))

    return standing(view.seat), standing(1 - view.seat)
