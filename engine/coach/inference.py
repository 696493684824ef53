"""What the other players' cards and gos have given away, where it matters to a choice."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import events as ev
from engine.cards import RANKS, TENS, Card, Cards, value_of
from engine.coach.lines import ScoresFor, Setting, kinds_of
from engine.coach.stories import Comparison, Story, difference
from engine.pegging import LIMIT, count_of, peg_cards
from engine.views import SeatView

# That a player lacks a card matters if this share of the difference would go without it. It must matter
# more where the story is of our own points, since it is then a second thing to take in.
_MATTERS, _MATTERS_BESIDE_OURS = 0.2, 0.5
# A rank has been hinted at if its chance has shrunk, or grown, by these factors.
_SHRUNK, _GROWN = 1.5, 1.2
# A go at this count, or a lower one, rules out enough cards to make the rest plainly likelier.
_TELLING_GO = 27


@dataclass(frozen=True, slots=True)
class RuledOut:
    """A seat could not play at this count, so it holds nothing that would have fitted."""

    seat: int
    count: int
    # Those that would otherwise have scored on the better card. With none, the point is what is left.
    ranks: tuple[int, ...] = ()

    @property
    def likelier(self) -> bool:
        return not self.ranks


@dataclass(frozen=True, slots=True)
class Suggested:
    """A seat's play has made it more likely, or less, to hold a card of these ranks."""

    seat: int
    ranks: tuple[int, ...]
    chance: float
    plain: float
    # The share of the difference that goes if `chance` is put back to `plain`.
    share: float
    # If less likely: the card that it could have scored on, and for what. If more: its own card that goes
    # with these ranks, and what the two would be kept for.
    card: Card
    kind: ScoresFor

    @property
    def likelier(self) -> bool:
        return self.chance > self.plain


Inference = RuledOut | Suggested


def infer(compared: Comparison, story: Story) -> Inference | None:
    """Why the better card is safer than it looks, or else why the story's card is likely."""
    holders = _holders(compared.view)
    least = _MATTERS_BESIDE_OURS if story.theme.ours else _MATTERS
    if lacks := [each for seat in holders for each in _lacks(compared, seat) if each.share >= least]:
        return max(lacks, key=lambda each: each.share)
    gos = () if story.theme.ours else (_telling_go(compared, seat) for seat in holders)
    return next(filter(None, gos), None) or why_likely(compared, story)


def why_likely(compared: Comparison, story: Story) -> Inference | None:
    """The card, or else the go, that points to a card which the story needs another player to hold."""
    view, way = compared.view, story.ways[0]
    if not way.ranks:
        return None
    seats = _holders(view)
    if way.setting is not Setting.ON_THEIR_LEAD:
        seats = [seat for seat in seats if seat not in view.table.deal.said_go][:1]
    named: list[tuple[int, ...]] = [(rank,) for rank in way.ranks]
    if set(TENS) <= set(way.ranks):
        named = [TENS, *((rank,) for rank in way.ranks if rank not in TENS)]
    found = [
        each
        for seat in seats
        for ranks in named
        if (cause := _kept_with(list(_turns(view, seat)), ranks))
        and (each := _suggested(compared, seat, ranks, cause))
        and each.chance >= _GROWN * each.plain
    ]
    if found:
        return max(found, key=lambda each: each.chance)
    gos = (RuledOut(seat, count) for seat in seats if (count := lowest_go(view, seat)))
    return next((go for go in gos if go.count <= _TELLING_GO and len(seats) == 1), None)


def _holders(view: SeatView) -> list[int]:
    return [seat for seat in view.table.rules.around_from(view.seat)[:-1] if view.table.holding[seat]]


def _lacks(compared: Comparison, seat: int) -> Iterator[Suggested]:
    """Cards that would score on the better card, and that the seat has had a chance to score with."""
    turns = list(_turns(compared.view, seat))
    for ranks in (TENS, *((rank,) for rank in RANKS)):
        scoring = all(_scores_on_the_better(compared, seat, rank) for rank in ranks)
        cause = _passed_up(turns, ranks) if scoring else None
        found = _suggested(compared, seat, ranks, cause) if cause else None
        if found and found.chance * _SHRUNK <= found.plain:
            yield found


def _suggested(
    compared: Comparison, seat: int, ranks: tuple[int, ...], cause: tuple[Card, ScoresFor]
) -> Suggested | None:
    those = [pair for pair in compared.pairs if any(card.rank in ranks for card in pair.hidden[seat])]
    chance, plain = sum(pair.weight for pair in those), sum(pair.plain for pair in those)
    if not 0 < chance < 1:
        return None
    # The mean gain against the hands that have such a card, and against the rest.
    with_one = difference(those) / chance
    without = (compared.difference - difference(those)) / (1 - chance)
    share = (chance - plain) * (with_one - without) / compared.difference
    return Suggested(seat, ranks, chance, plain, share, *cause)


def _scores_on_the_better(compared: Comparison, seat: int, rank: int) -> bool:
    view = compared.view
    made = peg_cards((*view.table.deal.pile, compared.better, Card(rank, "")))
    follows = seat == view.table.rules.left_of(view.seat) and seat not in view.table.deal.said_go
    return follows and made.points > 0 and made.total <= LIMIT


def _turns(view: SeatView, seat: int) -> Iterator[tuple[Cards, Card]]:
    """Each card that a seat has laid in this deal, after the pile that it was laid on."""
    pile: Cards = ()
    for event in view.table.deal.log:
        if isinstance(event, ev.CountEnded):
            pile = ()
        elif isinstance(event, ev.Played):
            if event.seat == seat:
                yield pile, event.card
            pile += (event.card,)


def _passed_up(turns: list[tuple[Cards, Card]], ranks: tuple[int, ...]) -> tuple[Card, ScoresFor] | None:
    """The card on which any of these ranks would have scored more than the one that was laid."""
    for pile, card in reversed(turns):
        instead = [peg_cards((*pile, Card(rank, ""))) for rank in ranks]
        least = min(instead, key=lambda made: made.points)
        if least.total <= LIMIT and least.points > peg_cards((*pile, card)).points:
            return pile[-1], next(iter(kinds_of(least)))
    return None


def _kept_with(turns: list[tuple[Cards, Card]], ranks: tuple[int, ...]) -> tuple[Card, ScoresFor] | None:
    """A card that was laid, and that scores in a hand with any of these ranks."""
    laid = [card for _, card in turns]
    found = (
        *((card, ScoresFor.PAIR) for card in laid if ranks == (card.rank,)),
        *((card, ScoresFor.FIFTEEN) for card in laid if card.value + value_of(ranks[0]) == 15),
        *((card, ScoresFor.RUN) for card in laid if all(0 < abs(card.rank - rank) <= 2 for rank in ranks)),
    )
    return next(iter(found), None)


def _telling_go(compared: Comparison, seat: int) -> RuledOut | None:
    """A go in an earlier count, if it rules out a card that could have scored on the better one."""
    if count := lowest_go(compared.view, seat):
        ruled_out = {card.rank for card in compared.view.unseen if count + card.value <= LIMIT}
        if ranks := tuple(rank for rank in sorted(ruled_out) if _scores_on_the_better(compared, seat, rank)):
            return RuledOut(seat, count, ranks)
    return None


def lowest_go(view: SeatView, seat: int) -> int | None:
    """The lowest count at which a seat has been unable to play."""
    counts = []
    pile: Cards = ()
    for event in view.table.deal.log:
        match event:
            case ev.Played(_, card):
                pile += (card,)
            case ev.SaidGo(who) if who == seat:
                counts.append(count_of(pile))
            case ev.CountEnded():
                # Nobody could play, whether or not they said so.
                counts.append(count_of(pile))
                pile = ()
    return min((count for count in counts if count < LIMIT), default=None)
