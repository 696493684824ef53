"""Weighing the fifteen throws, over every starter and every way that the opponent may have thrown."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.cards import JACK, SUITS, Card, Cards
from engine.computer.expert import odds, stakes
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
from engine.computer.option import Option
from engine.scoring import flush_points, nobs_points

HEELS = 2
RARE = 2e-5


class Case(NamedTuple):
    """The scores once the starter is turned, and how likely they are."""

    chance: float
    dealer: int
    pone: int
    # [throw, dealer's pegging, pone's]: the dealer's chance to win, if nobody pegs out.
    after_play: Array


class Throws:
    """Arrays here go by throw, in the order of `thrown`. Cards with no suits make no flush or nobs."""

    def __init__(self, hand: Cards, *, dealing: bool, scores: tuple[int, int] = (0, 0)) -> None:
        tables = load_tables()
        self.dealing, self.scores = dealing, scores
        places = list(combinations(range(len(hand)), 2))
        self.thrown = [tuple(hand[at] for at in two) for two in places]
        self.kept = [tuple(card for at, card in enumerate(hand) if at not in two) for two in places]
        self.keeps = np.array([number_of(kept) - FIRST_KEEP for kept in self.kept])
        self.pegging = tables.pegging[int(dealing), self.keeps].astype(np.float32)

        self.unseen = 4 - copies_of(hand)
        # [starter, suit]: given the starter's rank, the chance of each suit.
        self._suits = _in_shares(
            np.array([Card(rank + 1, suit) not in hand for rank in range(RANKS) for suit in SUITS]).reshape(
                RANKS, -1
            )
            * 1.0
        )
        self._nobs = odds.nobs_chances(hand) * bool(hand[0].suit)
        splits = odds.their_splits(stakes.their_throws(*scores, dealing=dealing), self.unseen)
        either = splits.sum(axis=0)
        self.their_keeps = either.sum(axis=1)
        keeps, self._their_throws = odds.by_starter(either, self.unseen)
        # [starter]: its chance. Then three spreads, each by starter and points.
        self._starters = self.unseen / self.unseen.sum()
        self._own = np.array([self._own_show(kept) for kept in self.kept])
        self._cribs = np.array([self._crib(thrown) for thrown in self.thrown])
        self._theirs = self._their_show(keeps, splits[1].sum(axis=1))

    def _own_show(self, kept: Cards) -> Array:
        points = SHOW[number_of(kept) - FIRST_KEEP][:, None] + np.zeros(len(SUITS), int)
        for column, suit in enumerate(SUITS):
            starter = Card(1, suit)  # of any rank: only its suit matters to these
            points[:, column] += flush_points(kept, starter) + nobs_points(kept, starter)
        cells = points + POINTS * np.arange(RANKS)[:, None]
        return np.bincount(cells.ravel(), self._suits.ravel(), RANKS * POINTS).reshape(RANKS, POINTS)

    def _crib(self, thrown: Cards) -> Array:
        ours = self._suits @ [Card(JACK, suit) in thrown for suit in SUITS]
        nobs = ours + THROW_COPIES[:, JACKS, None] * self._nobs
        points = SHOW[CRIB[number_of(thrown) - FIRST_THROW]]
        cribs = _in_shares(odds.spread(points, self._their_throws, nobs))
        suited = thrown[0].suit == thrown[1].suit != ""
        return odds.shifted(cribs, 5, odds.CRIB_FLUSH) if suited else cribs

    def _their_show(self, keeps: Array, flushes: Array) -> Array:
        nobs = KEEP_COPIES[:, JACKS, None] * self._nobs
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

    def options(self, win_chances: Sequence[float]) -> list[Option]:
        cribs = self.crib_averages * (1 if self.dealing else -1)
        rows = np.column_stack([win_chances, self.pegging_averages, self.hand_averages, cribs]).tolist()
        return [Option(thrown, *row) for thrown, row in zip(self.thrown, rows, strict=True)]

    def cases(self) -> list[Case]:
        """Without his heels, and with."""
        dealer, pone = self.scores if self.dealing else self.scores[::-1]
        other = np.broadcast_to(self._theirs, self._own.shape)
        dealers, pones = (self._own, other) if self.dealing else (other, self._own)
        # [throw, starter, dealer's show]: the hand and the crib, convolved.
        padded = np.pad(self._cribs, ((0, 0), (0, 0), (POINTS - 1, POINTS - 1))).astype(np.float32)
        with_crib = np.einsum(
            "tsk,tsdk->tsd",
            dealers[..., ::-1].astype(np.float32),
            sliding_window_view(padded, POINTS, axis=2),
        )
        jack = np.arange(RANKS) == JACKS
        cases = np.array([self._starters * ~jack, self._starters * jack])
        weighted = (pones * _in_shares(cases)[:, None, :, None]).astype(np.float32)
        # [heels, throw, dealer's show, pone's show], without the high scores that hardly ever come.
        shows = with_crib.transpose(0, 2, 1) @ weighted
        rows, columns = (np.flatnonzero(shows.max(axis=(0, 1, axis)) > RARE)[-1] + 1 for axis in (3, 2))
        shows = shows[..., :rows, :columns]
        shows /= shows.sum(axis=(2, 3), keepdims=True).clip(min=1e-30)
        ahead = odds.after_show()[dealer : dealer + rows + PEGS + HEELS - 1, pone : pone + columns + PEGS - 1]
        after = np.tensordot(shows, sliding_window_view(ahead.astype(np.float32), (PEGS + HEELS, PEGS)))
        plain, heels = cases.sum(axis=1)
        return [
            Case(plain, dealer, pone, after[0, :, :PEGS]),
            Case(heels, dealer + HEELS, pone, after[1, :, HEELS:]),
        ]

    def win_chances(self, case: Case) -> Array:
        need, pones_need = TARGET - case.dealer, TARGET - case.pone
        wins = np.ones(len(self.thrown))
        if need > 0:
            after = case.after_play.astype(float)
            after[:, need:, :] = 1
            after[:, :, pones_need:] = 0
            wins = np.average(after, axis=(1, 2), weights=self.pegging)
            if max(need, pones_need) < PEGS:
                wins += load_tables().races[int(self.dealing), self.keeps, need, pones_need]
        return wins if self.dealing else 1 - wins


def _in_shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True).clip(min=1e-30))
