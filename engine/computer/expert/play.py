"""Choosing a card: work out what the opponent may hold, then search the play for the chance to win."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine import events as ev
from engine.cards import JACK, RANKS, Card, Cards
from engine.computer.expert import mind, odds, search, stakes
from engine.computer.expert.hands import (
    CRIB,
    FIRST_KEEP,
    FIRST_THROW,
    JACKS,
    KEEP_COPIES,
    KEEPS,
    SHOW,
    THROW_COPIES,
    THROWS,
    Array,
    copies_of,
    number_of,
)
from engine.computer.expert.search import DEAL_POINTS, PLAY_POINTS
from engine.computer.expert.tables import TARGET
from engine.scoring import count_hand
from engine.views import SeatView


def _dealt_at(view: SeatView) -> tuple[int, int]:
    """My score and theirs, as they stood before this deal's pegging."""
    scores, pegs = mind.scores_of(view), view.table.deal.every(ev.Pegged)
    mine, theirs = (
        max(0, score - sum(peg.points for peg in pegs if peg.seat == seat))
        for score, seat in zip(scores, (view.seat, 1 - view.seat), strict=True)
    )
    return mine, theirs


class Position:
    """A turn in the play, with all that can be inferred about the other hand."""

    def __init__(self, view: SeatView) -> None:
        deal = view.table.deal
        assert deal.starter is not None
        self.view, self.starter = view, deal.starter
        laid = deal.every(ev.Played)
        self.kept = (*view.hand, *(played.card for played in laid if played.seat == view.seat))
        self.their_cards = tuple(played.card for played in laid if played.seat != view.seat)
        self.known = (*self.kept, *view.thrown, self.starter)
        dealt_at = _dealt_at(view)
        self.job = mind.job(dealt_at)
        self.left, self.fit, self.pile, self.go = self._follow_play(TARGET - dealt_at[1])

        unseen = 4 - copies_of(self.known)
        splits = odds.their_splits(stakes.their_throws(*dealt_at, dealing=view.own_crib), unseen)
        plain, flush = splits @ np.ones(THROWS, np.float32)
        suited = self._suits_allow()
        flush = flush * suited
        keeps = odds.with_odd_keeps(plain, unseen) * plain.sum() + flush
        self.odds = keeps * self.fit
        self.flush = np.divide(flush, keeps, out=np.zeros(KEEPS), where=keeps > 0)
        self.throws = (
            np.tensordot(np.array([self.fit, self.fit * suited], np.float32), splits).astype(float) + 1e-12
        )

    def _follow_play(self, need: int) -> tuple[Array, Array, int, bool]:
        """For each keep, what is left of it and how well it fits the play; then the pile, and any go."""
        view, model, job = self.view, mind.model(), self.job
        left, fit = np.arange(FIRST_KEEP, FIRST_KEEP + KEEPS), np.ones(KEEPS)
        log, them = view.table.deal.log, 1 - view.seat
        pile, held, said_go = 0, len(self.kept), set()
        for event in log:
            match event:
                case ev.Played(seat, card):
                    if seat == them:
                        facing = 0 if view.seat in said_go else min(held, 3)
                        search.infer(model, job, left, fit, pile, facing, need, card.rank - 1)
                    held -= seat != them
                    pile = int(model["next_pile"][pile, card.rank - 1])
                case ev.Pegged(seat, points) if seat == them:
                    need -= points
                case ev.SaidGo(seat):
                    said_go.add(seat)
                    if seat == them:
                        search.infer(model, job, left, fit, pile, 0, need, search.GO)
                case ev.CountEnded():
                    # Short of 31, nobody could play, whether or not they said so.
                    if pile:
                        search.infer(model, job, left, fit, pile, 0, need, search.GO)
                    pile, said_go = 0, set()
        return left, fit, pile, them in said_go

    def _suits_allow(self) -> Array:
        """[keep]: how much likelier the suits laid so far are from a flush than from any other hand."""
        suits = {card.suit for card in self.their_cards}
        if len(suits) != 1:
            return np.full(KEEPS, float(not suits))
        ours = [rank - 1 for rank in RANKS if Card(rank, *suits) in self.known]
        return np.asarray(4.0 ** (len(self.their_cards) - 1) * ~KEEP_COPIES[:, ours].any(axis=1))

    def _nobs(self, jacks: Array, holding: Cards) -> Array:
        """The chance of nobs for hands that hold these cards, and this many jacks that we have not seen."""
        nobs, seen = Card(JACK, self.starter.suit), (*self.known, *self.their_cards)
        if nobs in seen:
            return np.full(len(jacks), float(nobs in holding))
        return np.asarray(jacks / (4 - copies_of(seen)[JACKS])).clip(0, 1)

    def _crib(self) -> Array:
        """[points]"""
        points = SHOW[CRIB[number_of(self.view.thrown) - FIRST_THROW], self.starter.rank - 1]
        nobs = self._nobs(THROW_COPIES[:, JACKS], self.view.thrown)
        return np.asarray(
            odds.spread(points[:, None], self.throws[:, None], nobs[:, None])[0] / self.throws.sum()
        )

    def _ending(self) -> Array:
        """[my points in the play, theirs in the play and their hand]: my chance to win."""
        mine, theirs = mind.scores_of(self.view)
        mine += count_hand(self.kept, self.starter).total
        dealer, pone, rows, columns = mine, theirs, PLAY_POINTS, DEAL_POINTS
        if not self.view.own_crib:
            dealer, pone, rows, columns = pone, dealer, columns, rows
        ahead = odds.after_show()[dealer : dealer + rows + odds.POINTS - 1, pone : pone + columns]
        chances = sliding_window_view(ahead, odds.POINTS, axis=0) @ self._crib()
        return np.asarray(chances if self.view.own_crib else 1 - chances.T)

    def win_chances(self) -> dict[int, float]:
        """By rank, as the engine numbers them."""
        job, (mine, theirs) = self.job, mind.scores_of(self.view)
        search.play_for_points(job)
        job["ending"] = self._ending() + mind.TIE_BREAK * (job["ending"] - PLAY_POINTS)
        job["need"], job["their_need"] = TARGET - mine, TARGET - theirs
        job["show"], job["flush"] = SHOW[:, self.starter.rank - 1], self.flush
        job["nobs"] = self._nobs(KEEP_COPIES[:, JACKS] - copies_of(self.their_cards)[JACKS], self.their_cards)
        job["flush_points"] = 4 + any(card.suit == self.starter.suit for card in self.their_cards)
        return self._search()

    def points(self) -> dict[int, float]:
        """By rank: my points less theirs in the rest of the play, if I played for points alone."""
        search.play_for_points(self.job)
        return self._search()

    def _search(self) -> dict[int, float]:
        hand = number_of(self.view.hand)
        found = search.weigh_cards(mind.model(), self.job, self.left, self.odds, self.pile, hand, self.go)
        return {rank + 1: worth for rank, worth in found.items()}
