"""Why one card is better than another, as far as the card, the reply and the answer to it can show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf

from engine import events as ev
from engine.cards import RANKS, Card, Cards, value_of, without
from engine.coach.facts import (
    LetsThemScore,
    Opening,
    PlaysAlone,
    PressesForGo,
    RunsOn,
    ScoresNow,
    SetsUp,
    StaysIn,
    Weighed,
)
from engine.coach.prospects import counts_first, in_hand, needs
from engine.pegging import LIMIT, Peg, count_of, peg_cards, playable
from engine.views import SeatView

# Factors on the chance that a rank is held. Players keep fives, and cards that score together, and they
# seldom hold a card that would have scored more than the one that they laid.
_KEPT_TOGETHER, _PASSED_UP = 2.0, 0.2


def play_facts(view: SeatView, better: Card, worse: Card) -> Iterator[Weighed]:
    good, bad = _Outlook(view, better), _Outlook(view, worse)
    need, their_need = needs(view)
    if good.laid.points >= need > bad.laid.points:
        yield Weighed(inf, ScoresNow(good.laid, bad.laid, pegs_out=True))
        return
    if not _still_in(view):
        (points, order), (fewer, _) = (_alone(view, view.table.deal.pile, card) for card in (better, worse))
        if points > fewer and points - good.laid.points > fewer - bad.laid.points:
            yield Weighed(points - fewer, PlaysAlone(order, points, fewer))
            return
    bait = bad.laid if bad.laid.points > good.laid.points else None
    fatal = [tuple(each for each in side.openings if each.makes.points >= their_need) for side in (good, bad)]
    if _cards(fatal[1]) > _cards(fatal[0]):
        yield Weighed(inf, LetsThemScore(fatal[0], fatal[1], to_win=True, bait=bait))
    # Where the better card leaves as many ways to peg out, lesser points are no reason for it.
    elif not fatal[0] and (_cards(bad.openings) > _cards(good.openings) or bad.most > good.most):
        yield Weighed(bad.risk - good.risk, LetsThemScore(good.openings, bad.openings, bait=bait))
    # With enough in hand and the first count, all that matters is what the others peg.
    if not (counts_first(view) and in_hand(view) >= need):
        yield Weighed(good.laid.points - bad.laid.points, ScoresNow(good.laid, bad.laid, pegs_out=False))
        if good.answers:
            gain = sum(good.answers.values()) - sum(bad.answers.values())
            yield Weighed(gain, max(good.answers, key=good.answers.__getitem__))
        if good.after_go.points:
            yield Weighed(good.go * good.after_go.points - bad.go * bad.after_go.points, good.after_go)
    if good.contested and bad.contested:
        fitting = _cards(good.replies), _cards(bad.replies)
        # A go is a point for one side that the other would often have had.
        yield Weighed(2 * (good.go - bad.go), PressesForGo(good.laid.total, *fitting))
        if _cards(bad.blocking) > _cards(good.blocking):
            stuck = bad.chance_of(bad.blocking) - good.chance_of(good.blocking)
            yield Weighed(stuck, StaysIn(_cards(good.blocking), _cards(bad.blocking)))


class _Outlook:
    """What may follow one card, if the next player takes the most that they can."""

    replies: tuple[Opening, ...] = ()

    def __init__(self, view: SeatView, card: Card) -> None:
        rules = view.table.rules
        self._pile, self._left = (*view.table.deal.pile, card), without(view.hand, (card,))
        self.laid = peg_cards(self._pile)
        self._chances: dict[int, float] = {}
        self.go = 0.0
        follower = next(iter(_still_in(view)), None)
        # Whether an opponent is next to play on this count.
        self.contested = False
        if follower is not None and rules.side_of(follower) != view.side and self.laid.total < LIMIT:
            self.contested = True
            self._weigh_replies(view, follower)
        self.openings = tuple(each for each in self.replies if each.makes.points)
        self.most = max((each.makes.points for each in self.openings), default=0)
        self.risk = sum(self._chances[each.rank] * each.makes.points for each in self.openings)
        # With more players, others come between the reply and the chooser's next card.
        left = self._left if rules.seats == 2 and self.contested else ()
        self.after_go = _run_on(self._pile, left if self.go else ())
        # Nothing follows a reply that makes 31, or that pegs out.
        answerable = [
            each
            for each in self.replies
            if left and each.makes.total < LIMIT and each.makes.points < needs(view)[1]
        ]
        self.blocking = tuple(each for each in answerable if not playable(self._left, self._after(each)))
        self.answers = self._weigh_answers(answerable)

    def chance_of(self, replies: Iterable[Opening]) -> float:
        return sum(self._chances[each.rank] for each in replies)

    def _after(self, reply: Opening) -> Cards:
        return (*self._pile, Card(reply.rank, ""))

    def _weigh_replies(self, view: SeatView, seat: int) -> None:
        copies, liking = Counter(card.rank for card in could_hold(view, seat)), _liking(view, seat)
        self.replies = tuple(
            Opening(rank, cards, peg_cards((*self._pile, Card(rank, ""))))
            for rank, cards in copies.items()
            if self.laid.total + value_of(rank) <= LIMIT
        )
        whole = sum(cards * liking[rank] for rank, cards in copies.items())
        shares = {rank: cards * liking[rank] / whole for rank, cards in copies.items()}
        held, no_better = view.table.holding[seat], 1 - sum(shares[each.rank] for each in self.replies)
        self.go = no_better**held
        for points in sorted({each.makes.points for each in self.replies}):
            alike = [each.rank for each in self.replies if each.makes.points == points]
            share = sum(shares[rank] for rank in alike)
            chance = (no_better + share) ** held - no_better**held
            self._chances |= {rank: chance * shares[rank] / share for rank in alike}
            no_better += share

    def _weigh_answers(self, replies: list[Opening]) -> dict[SetsUp, float]:
        """Each way to score with the next card, and what it adds on average."""
        ways: dict[tuple[Card, Peg], list[Opening]] = defaultdict(list)
        for reply in replies:
            pile = self._after(reply)
            made = [(card, peg_cards((*pile, card))) for card in playable(self._left, pile)]
            card, makes = max(made, key=lambda each: each[1].points, default=(None, None))
            if card and makes and makes.points:
                ways[card, makes].append(reply)
        return {
            SetsUp(tuple(each.rank for each in after), card, makes): self.chance_of(after) * makes.points
            for (card, makes), after in ways.items()
        }


def could_hold(view: SeatView, seat: int) -> Cards:
    """The unseen cards, less any that this seat would have had to play when it said go."""
    room = count = 0
    for event in view.table.deal.log:
        match event:
            case ev.Played(_, card):
                count += card.value
            case ev.SaidGo(who) if who == seat:
                room = max(room, LIMIT - count)
            case ev.CountEnded():
                # Nobody could play, whether or not they said so.
                room, count = max(room, LIMIT - count), 0
    return tuple(card for card in view.unseen if card.value > room)


def _liking(view: SeatView, seat: int) -> dict[int, float]:
    """Roughly how likely a seat is to hold each rank. This only ranks the facts, and is never shown."""
    liking = {rank: _KEPT_TOGETHER if rank == 5 else 1.0 for rank in RANKS}
    pile: Cards = ()
    for event in view.table.deal.log:
        if isinstance(event, ev.CountEnded):
            pile = ()
        elif isinstance(event, ev.Played):
            for rank in RANKS if event.seat == seat else ():
                instead = peg_cards((*pile, Card(rank, "")))
                if instead.total <= LIMIT and instead.points > peg_cards((*pile, event.card)).points:
                    liking[rank] *= _PASSED_UP
                elif abs(rank - event.card.rank) <= 1 or value_of(rank) + event.card.value == 15:
                    liking[rank] *= _KEPT_TOGETHER
            pile += (event.card,)
    return liking


def _still_in(view: SeatView) -> list[int]:
    """The other seats that may yet play on this count, in turn."""
    table = view.table
    others = table.rules.around_from(view.seat)[:-1]
    return [seat for seat in others if table.holding[seat] and seat not in table.deal.said_go]


def _alone(view: SeatView, pile: Cards, card: Card, laid: Cards = ()) -> tuple[int, Cards]:
    """The most that the chooser can peg from this card until someone else plays, and the order for it."""
    table, pile, laid = view.table, (*pile, card), (*laid, card)
    points, left = peg_cards(pile).points, without(view.hand, laid)
    if not playable(left, pile):
        if count_of(pile) < LIMIT:
            points += 1  # for the go, or the last card
        if table.rules.one_count or not left or sum(table.holding) > len(view.hand):
            return points, laid
        pile = ()
    more, order = max(_alone(view, pile, each, laid) for each in playable(left, pile))
    return points + more, order


def _run_on(pile: Cards, left: Cards) -> RunsOn:
    """The most that these cards can add to this count. The order stops at the last one that scores."""
    ways = (
        RunsOn(((card, peg_cards((*pile, card))), *_run_on((*pile, card), without(left, (card,))).laid))
        for card in playable(left, pile)
    )
    return max((way for way in ways if way.points), key=lambda way: way.points, default=RunsOn())


def _cards(openings: tuple[Opening, ...]) -> int:
    return sum(each.cards for each in openings)
