"""What an expert foresees after each card: weighted outcomes, over the same hidden hands.

The coach explains a choice from these alone, so it does not matter how an expert comes by them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.pegging import LIMIT, peg_cards
from engine.views import TableView


class Laid(NamedTuple):
    """A card in a line of play. One that the chooser cannot see may have no suit."""

    seat: int
    card: Card
    # For fifteens, pairs, runs and 31.
    points: int
    # Whether nobody can follow it, short of 31, so that it takes one more for the go or the last card.
    go: bool


# From the card that is chosen to the end of the play, or to the card that pegs out.
Line = tuple[Laid, ...]


class WeightedOutcome(NamedTuple):
    """One way that the play may go. Hands that can be played in several ways have an outcome for each."""

    # By seat: the cards that it holds now, lowest first. The chooser's own are left empty.
    hidden: tuple[Cards, ...]
    # How likely this is, given all that the play so far suggests. One card's outcomes add up to 1.
    weight: float
    # The same, if every hand that the gos allow were as likely as any other.
    plain: float
    line: Line
    # That of the chooser's side.
    win_chance: float


# By each card that can be laid. The same hidden hands have the same weight in all, whichever card it is.
Outcomes = Mapping[Card, Sequence[WeightedOutcome]]


def line_of(table: TableView, played: Sequence[tuple[int, Card]]) -> Line:
    """Score each seat's card in turn, from this position. They must run as far as a `Line` does."""
    line, pile, scores = [], table.deal.pile, list(table.scores)
    for at, (seat, card) in enumerate(played, start=1):
        pile, side = (*pile, card), table.rules.side_of(seat)
        made = peg_cards(pile)
        ends = at == len(played) or made.total + played[at][1].value > LIMIT
        # The game stops at the winning point, so a card that pegs out takes no go.
        go = ends and made.total < LIMIT and scores[side] + made.points < table.rules.target
        line.append(Laid(seat, card, made.points, go))
        scores[side] += made.points + go
        if ends:
            pile = ()
    return tuple(line)
