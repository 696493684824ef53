"""Weighing the fifteen throws, over every starter and every way that the opponent may have thrown."""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.cards import PACK, Cards, without
from engine.computer.expert import odds
from engine.computer.expert.hands import (
    CRIB,
    FIRST_KEEP,
    FIRST_THROW,
    JACKS,
    KEEP_COPIES,
    RANKS,
    SHOW,
    THROW_COPIES,
    Array,
    copies_of,
    number_of,
)
from engine.computer.expert.odds import POINTS
from engine.computer.expert.tables import PEGS, TARGET, load_tables, net_pegging
from engine.scoring import flush_points, nobs_points

HEELS = 2


class Throws:
    """Arrays here go by throw, in the order of `thrown`. Cards with no suits make no flush or nobs."""

    def __init__(self, hand: Cards, *, dealing: bool) -> None:
        tables = load_tables()
        self.dealing = dealing
        places = list(combinations(range(len(hand)), 2))
        self.thrown = [tuple(hand[at] for at in two) for two in places]
        self.kept = [tuple(card for at, card in enumerate(hand) if at not in two) for two in places]
        self.keeps = np.array([number_of(kept) - FIRST_KEEP for kept in self.kept])
        self.pegging = tables.pegging[int(dealing), self.keeps]

        self._hand, self.unseen = hand, 4 - copies_of(hand)
        splits = odds.their_splits(tables.throws[int(not dealing)], self.unseen)
        either = splits.sum(axis=0)
        self.their_keeps = either.sum(axis=1)
        keeps, self._their_throws = odds.by_starter(either, self.unseen)
        # [starter]: its chance. Then three spreads, each by starter and points.
        self._starters = self.unseen / self.unseen.sum()
        self._own = np.array([self._own_show(kept) for kept in self.kept])
        self._cribs = np.array([self._crib(thrown) for thrown in self.thrown])
        self._theirs = self._their_show(keeps, splits[1].sum(axis=1))

    def _own_show(self, kept: Cards) -> Array:
        shows, by_rank = np.zeros((RANKS, POINTS)), SHOW[number_of(kept) - FIRST_KEEP]
        if not kept[0].suit:
            shows[range(RANKS), by_rank] = 1
            return shows
        for starter in without(PACK, self._hand):
            points = by_rank[starter.rank - 1] + flush_points(kept, starter) + nobs_points(kept, starter)
            shows[starter.rank - 1, points] += 1
        return _in_shares(shows)

    def _crib(self, thrown: Cards) -> Array:
        nobs = odds.nobs_by_starter(THROW_COPIES[:, JACKS], self._hand)
        if any(card.rank - 1 == JACKS for card in thrown):
            starters = without(PACK, self._hand)
            ours = copies_of(starter for starter in starters if nobs_points(thrown, starter))
            nobs = nobs + ours / self.unseen.clip(min=1)
        points = SHOW[CRIB[number_of(thrown) - FIRST_THROW]]
        cribs = _in_shares(odds.spread(points, self._their_throws, nobs * bool(thrown[0].suit)))
        return odds.shifted(cribs, 5, odds.CRIB_FLUSH * (thrown[0].suit == thrown[1].suit != ""))

    def _their_show(self, keeps: Array, flushes: Array) -> Array:
        nobs = odds.nobs_by_starter(KEEP_COPIES[:, JACKS], self._hand)
        flush = keeps * (flushes / self.their_keeps.clip(min=1e-30))[:, None]
        # The starter joins a flush about one time in five.
        suited = odds.shifted(np.roll(odds.spread(SHOW, flush, nobs), 4, axis=1), 1, 0.2)
        return _in_shares(odds.spread(SHOW, keeps - flush, nobs) + suited)

    @property
    def hand_averages(self) -> Array:
        return np.asarray(self._own @ np.arange(POINTS) @ self._starters)

    @property
    def crib_averages(self) -> Array:
        return np.asarray(self._cribs @ np.arange(POINTS) @ self._starters)

    @property
    def pegging_averages(self) -> Array:
        """My points less theirs."""
        return net_pegging(self.pegging) * (1 if self.dealing else -1)

    @property
    def points(self) -> Array:
        crib = self.crib_averages if self.dealing else -self.crib_averages
        return np.asarray(self.hand_averages + crib + self.pegging_averages)

    def after_play(self, dealer: int, pone: int) -> list[tuple[float, int, Array]]:
        """Without heels and with: its chance, the dealer's score, and [throw, dealer's pegging, pone's].

        The last is the dealer's chance to win, if nobody pegs out.
        """
        theirs = np.broadcast_to(self._theirs, self._own.shape)
        dealers, pones = (self._own, theirs) if self.dealing else (theirs, self._own)
        with_crib = np.zeros((*dealers.shape[:2], 2 * POINTS))
        for points in range(POINTS):
            with_crib[..., points : points + POINTS] += dealers[..., points, None] * self._cribs
        jack, found = np.arange(RANKS) == JACKS, []
        for starters, score in ((self._starters * ~jack, dealer), (self._starters * jack, dealer + HEELS)):
            if chance := starters.sum():
                # [throw, dealer's show, pone's show]
                shows = with_crib.transpose(0, 2, 1) @ (pones * (starters / chance)[:, None])
                ahead = odds.after_show()[
                    score : score + 2 * POINTS + PEGS - 1, pone : pone + POINTS + PEGS - 1
                ]
                windows = sliding_window_view(ahead.astype(np.float32), (PEGS, PEGS))
                found.append((chance, score, np.tensordot(shows.astype(np.float32), windows)))
        return found

    def win_chances(self, mine: int, theirs: int, *, heels: bool = True) -> Array:
        """Without `heels`, the chances given that the starter is no jack."""
        dealer, pone = (mine, theirs) if self.dealing else (theirs, mine)
        wins = np.zeros(len(self.thrown))
        cases = self.after_play(dealer, pone)
        for chance, score, after in cases if heels else [(1.0, *cases[0][1:])]:
            need, pones_need = TARGET - score, TARGET - pone
            if need <= 0:
                wins += chance
                continue
            after[:, need:, :] = 1
            after[:, :, pones_need:] = 0
            wins += (
                chance
                * (self.pegging * after).sum(axis=(1, 2), dtype=float)
                / self.pegging.sum(axis=(1, 2), dtype=float)
            )
            if max(need, pones_need) < PEGS:
                wins += chance * load_tables().races[int(self.dealing), self.keeps, need, pones_need].astype(
                    float
                )
        return wins if self.dealing else 1 - wins


def _in_shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True).clip(min=1e-30))
