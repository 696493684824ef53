"""The lines of play behind the search's figures, written out so that the coach can explain them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards import Card, Cards, without
from engine.computer.expert import mind
from engine.computer.expert.hands import COPIES, HANDS, KEEPS, LESS, Draws, copies_of, number_of
from engine.computer.expert.play import Position, mixture
from engine.computer.expert.policy import Holding
from engine.computer.expert.search import NEGLIGIBLE
from engine.computer.expert.tables import load_tables
from engine.computer.expert.turns import GO, Turn, need_of, pegged_out, step
from engine.computer.outcomes import Line, Outcomes, WeightedOutcome, line_of
from engine.views import SeatView

_Played = tuple[tuple[int, Card], ...]


class _Branch(NamedTuple):
    """One of the opponent's keeps, what is left of it, and the share of it that has been played this way."""

    keep: int
    left: int
    share: float


def outcomes(view: SeatView, cards: Cards) -> Outcomes:
    """For each of these cards. Their win chances add up to the search's, before its optimism is corrected."""
    foresights = [_Foresight(position, share) for position, share in mixture(view).items()]
    return {card: _merged(each for one in foresights for each in one.after(card)) for card in cards}


def _merged(found: Iterable[WeightedOutcome]) -> tuple[WeightedOutcome, ...]:
    """Both kinds of opponent often play a hand alike. As one outcome, that is less work for the coach."""
    merged: dict[tuple[tuple[Cards, ...], Line], WeightedOutcome] = {}
    for each in found:
        if same := merged.get(key := (each.hidden, each.line)):
            weight = same.weight + each.weight
            chance = same.win_chance + (each.win_chance - same.win_chance) * each.weight / weight
            merged[key] = each._replace(weight=weight, plain=same.plain + each.plain, win_chance=chance)
        else:
            merged[key] = each
    return tuple(merged.values())


@cache
def _draws() -> Draws:
    return Draws(COPIES)


class _Foresight:
    """Follows the search: the opponent's hands branch by their policy, and we lay what the search would."""

    def __init__(self, position: Position, share_of_mixture: float) -> None:
        view, self._share_of_mixture = position.view, share_of_mixture
        self._view, self._them, self._role = view, 1 - view.seat, position.role
        self._start, self._opponent, self._ending = position.turn, position.opponent, position.ending()
        self._step = cache(lambda turn, move: step(mind.model(), turn, move))
        odds, left = self._opponent.odds, self._opponent.left
        self._keeps = np.flatnonzero(odds > 0).tolist()
        self._weights = (odds / odds.sum()).tolist()
        ways = _draws().ways(copies_of(view.unseen))[left].astype(float) * (odds > 0)
        self._plain = (ways / ways.sum()).tolist()
        self._hidden = {keep: self._by_seat(left[keep]) for keep in self._keeps}

    def _by_seat(self, hand: int) -> tuple[Cards, ...]:
        cards = tuple(Card(rank + 1, "") for rank in HANDS[hand])
        return ((), cards) if self._them else (cards, ())

    def after(self, card: Card) -> Iterator[WeightedOutcome]:
        branches = [_Branch(keep, int(self._opponent.left[keep]), 1.0) for keep in self._keeps]
        return self._lay(card, self._start, self._view.hand, branches, ())

    def _lay(
        self, card: Card, turn: Turn, hand: Cards, branches: list[_Branch], played: _Played
    ) -> Iterator[WeightedOutcome]:
        played += ((self._view.seat, card),)
        return self._follow(self._step(turn, card.rank - 1), without(hand, (card,)), branches, played)

    def _follow(
        self, turn: Turn, hand: Cards, branches: list[_Branch], played: _Played
    ) -> Iterator[WeightedOutcome]:
        if pegged_out(turn) or not (hand or branches[0].left or turn.pile):
            line = line_of(self._view.table, played)
            for keep, _, share in branches:
                part = share * self._share_of_mixture
                weight, plain = part * self._weights[keep], part * self._plain[keep]
                yield WeightedOutcome(self._hidden[keep], weight, plain, line, self._win_chance(turn, keep))
        elif turn.mover != self._role:
            for move, those in self._replies(turn, len(hand), branches).items():
                laid = () if move == GO else ((self._them, Card(move + 1, "")),)
                yield from self._follow(self._step(turn, move), hand, those, played + laid)
        elif card := self._best_card(turn, hand, branches):
            yield from self._lay(card, turn, hand, branches, played)
        else:
            yield from self._follow(self._step(turn, GO), hand, branches, played)

    def _best_card(self, turn: Turn, hand: Cards, branches: list[_Branch]) -> Card | None:
        next_pile = load_tables().next_pile
        fitting = {card.rank - 1: card for card in hand if next_pile[turn.pile, card.rank - 1] >= 0}
        if len(fitting) < 2:
            return next(iter(fitting.values()), None)
        opponent = replace(self._opponent, odds=np.zeros(KEEPS), left=self._opponent.left.copy())
        for keep, left, share in branches:
            opponent.odds[keep], opponent.left[keep] = share * self._weights[keep], left
        ours, theirs = self._pegged(turn)
        # The search counts points from the turn that it is given.
        worth = np.roll(self._ending.worth, (-ours, -theirs), axis=(0, 1))
        worths = mind.search().weigh(opponent, turn, number_of(hand), self._ending._replace(worth=worth))
        return fitting[max(worths, key=lambda rank: (pegged_out(self._step(turn, rank)), worths[rank]))]

    def _replies(self, turn: Turn, our_cards: int, branches: list[_Branch]) -> dict[int, list[_Branch]]:
        """By the opponent's move. As in the search, a very unlikely one is folded into the likeliest."""
        replies, next_pile = defaultdict(list), load_tables().next_pile[turn.pile].tolist()
        for keep, left, share in branches:
            ranks = [rank for rank in sorted(set(HANDS[left])) if next_pile[rank] >= 0]
            chances = [1.0] * len(ranks)
            if len(ranks) > 1:
                holding = Holding(left, int(self._opponent.show[keep]), our_cards)
                found = mind.search().chances(turn, holding, to_the_score=self._opponent.to_the_score)
                chances = _folded(found.tolist(), share * max(self._weights[keep], self._plain[keep]))
            for rank, chance in zip(ranks, chances, strict=True):
                if chance:
                    replies[rank].append(_Branch(keep, int(LESS[left, rank]), share * chance))
            if not ranks:
                replies[GO].append(_Branch(keep, left, share))
        return replies

    def _pegged(self, turn: Turn) -> tuple[int, int]:
        """Our points since the choice, and theirs."""
        ours, theirs = (
            need_of(self._start, role) - need_of(turn, role) for role in (self._role, 1 - self._role)
        )
        return ours, theirs

    def _win_chance(self, end: Turn, keep: int) -> float:
        if pegged_out(end):
            return float(need_of(end, self._role) <= 0)
        ours, theirs = self._pegged(end)
        worth, nobs, flush, flush_points = self._ending
        plain, with_nobs, with_flush = (
            worth.item(ours, theirs + self._opponent.show.item(keep) + more) for more in (0, 1, flush_points)
        )
        nobs, flush = np.asarray(nobs).item(keep), np.asarray(flush).item(keep)
        return float(plain + nobs * (with_nobs - plain) + flush * (with_flush - plain))


def _folded(chances: list[float], weight: float) -> list[float]:
    kept = [chance if weight * chance >= NEGLIGIBLE else 0 for chance in chances]
    kept[chances.index(max(chances))] += 1 - sum(kept)
    return kept
