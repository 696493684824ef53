"""Why one throw is better than another: the hand, the cut, the crib or the play."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import inf

from engine.cards import Card, Cards
from engine.coach.facts import (
    CribCards,
    CutsHelp,
    EitherCountsOut,
    FeedsCrib,
    KeepsMore,
    MoreRanks,
    PegsBetter,
    Weighed,
    WrongSuit,
)
from engine.coach.prospects import after_each_cut, counts_first, kept_after, needs
from engine.computer.option import Option
from engine.scoring import Count, count_hand, flush_points
from engine.views import SeatView

# A side that counts earlier, and needs no more than this, nearly always goes out before the later counts.
_NEARLY_OUT = 6
# "It counts out on more cuts" is given as the reason only if there are at least this many more.
_MORE_CUTS = 4
# Roughly what one more rank in hand is worth in points. This only ranks the facts, and is never shown.
_A_RANK = 0.3

_Totals = list[tuple[Card, int]]


def throw_facts(view: SeatView, better: Option, worse: Option) -> Iterator[Weighed]:
    """A hand or a crib is no reason where the game will hardly last until it is counted."""
    need, their_need = needs(view)
    good, bad = (after_each_cut(view.hand, option.cards) for option in (better, worse))
    out = _cuts(good, bad, need, counts_out=True)
    kept = [kept_after(view.hand, option.cards) for option in (better, worse)]
    ranks, fewer = (len(_ranks(cards)) for cards in kept)
    more_ranks = MoreRanks(ranks, fewer) if ranks > fewer and min(need, their_need) <= _NEARLY_OUT else None
    if out.better == out.worse == out.possible:
        yield Weighed(inf, EitherCountsOut(more_ranks))
        return
    if more_ranks:
        yield Weighed(_A_RANK * (ranks - fewer), more_ranks)
    if counts_first(view) or their_need > _NEARLY_OUT:
        if out.better - out.worse >= _MORE_CUTS or out.better == out.possible:
            yield Weighed(inf, out)
            return
        if out.better >= out.worse:
            yield from _hand_facts(view.hand, better, worse, good, bad)
        if _crib_matters(view, out):
            points = better.crib - worse.crib
            richer, poorer = (better, worse) if view.own_crib else (worse, better)
            gift = _gift(richer.cards) if _gift(richer.cards) != _gift(poorer.cards) else None
            yield Weighed(points, FeedsCrib(view.own_crib, gift, points))
    low, less = (sum(card.rank < 5 for card in cards) for cards in kept)
    yield Weighed(better.pegging - worse.pegging, PegsBetter(better.pegging - worse.pegging, low > less))


def _crib_matters(view: SeatView, out: CutsHelp) -> bool:
    """Not if a hand that is counted before it will mostly end the game."""
    if view.own_crib:
        return 2 * out.worse < out.possible
    return needs(view)[1] > _NEARLY_OUT and 2 * out.better < out.possible


def _hand_facts(hand: Cards, better: Option, worse: Option, good: _Totals, bad: _Totals) -> Iterator[Weighed]:
    kept, other = (kept_after(hand, option.cards) for option in (better, worse))
    count, fewer = count_hand(kept, None), count_hand(other, None)
    if not (count.flush or fewer.flush):
        for thrown in combinations(hand, len(worse.cards)):
            if _ranks(thrown) == _ranks(worse.cards) and flush_points(kept_after(hand, thrown), None):
                yield Weighed(len(kept), WrongSuit(thrown))
    gain = better.hand - worse.hand
    certain = min(gain, max(0, count.total - fewer.total))
    if certain > 0:
        yield Weighed(certain, _keeps_more(kept, other, count, fewer))
    above = range(count.total + 1, max(total for _, total in good) + 1)
    # The total that sets the two hands furthest apart, and the highest of several that do.
    cuts = max(
        (_cuts(good, bad, total) for total in above),
        key=lambda each: (each.better - each.worse, each.total),
        default=None,
    )
    if cuts and cuts.better > cuts.worse:
        yield Weighed(gain - certain, cuts)


def _keeps_more(kept: Cards, other: Cards, count: Count, fewer: Count) -> KeepsMore:
    """Only the kinds of score that the other throw ends up with less of are called broken."""
    lost = _ranks(kept) - _ranks(other)
    pairs = (rank for rank, copies in _ranks(kept).items() if copies > 1 and rank in lost)
    ranks = sorted(_ranks(kept))
    runs = (ranks[at : at + count.run_length] for at in range(len(ranks) - count.run_length + 1))
    run = next((each for each in runs if each and each[-1] - each[0] == len(each) - 1), [])
    return KeepsMore(
        count,
        fewer,
        _broken_fifteens(kept, other) if count.fifteens > fewer.fifteens else (),
        tuple(pairs) if count.pairs > fewer.pairs else (),
        tuple(run) if count.runs > fewer.runs and not set(run) <= set(_ranks(other)) else (),
        count.flush > fewer.flush,
    )


def _broken_fifteens(kept: Cards, other: Cards) -> tuple[Cards, ...]:
    """The fifteens in `kept` that `other` lacks. Cards of one value, as a king and a queen, are alike."""

    def fifteens(hand: Cards) -> Iterator[tuple[tuple[int, ...], Cards]]:
        for cards in (cards for size in range(2, len(hand) + 1) for cards in combinations(hand, size)):
            if sum(values := tuple(card.value for card in cards)) == 15:
                yield values, cards

    spare, broken = Counter(values for values, _ in fifteens(other)), []
    # Those whose very cards are in both hands are matched first.
    for values, cards in sorted(fifteens(kept), key=lambda each: bool(kept_after(each[1], other))):
        spare[values] -= 1
        if spare[values] < 0:
            broken.append(cards)
    return tuple(broken)


def _ranks(cards: Cards) -> Counter[int]:
    return Counter(card.rank for card in cards)


def _cuts(good: _Totals, bad: _Totals, total: int, *, counts_out: bool = False) -> CutsHelp:
    short = {starter.rank for starter, points in good if points < total}
    ranks = tuple(sorted({starter.rank for starter, _ in good} - short))
    better, worse = (sum(points >= total for _, points in totals) for totals in (good, bad))
    return CutsHelp(total, better, worse, len(good), ranks, counts_out)


def _gift(thrown: Cards) -> CribCards | None:
    ranks = sorted(card.rank for card in thrown)
    if len(ranks) == 2 and ranks[0] == ranks[1]:
        return CribCards.FIVES if ranks[0] == 5 else CribCards.PAIR
    if sum(card.value for card in thrown) == 15:
        return CribCards.FIFTEEN
    if 5 in ranks:
        return CribCards.FIVE
    return CribCards.TOUCHING if ranks[-1] - ranks[0] == 1 else None
