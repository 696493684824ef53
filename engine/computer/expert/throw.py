"""Weighing the fifteen throws, over every starter and every way that the opponent may have thrown."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine.cards import JACK, SUITS, Card, Cards
from engine.computer.expert import odds
from engine.computer.expert.compiled import compiled
from engine.computer.expert.hands import (
    CRIB,
    FIRST_KEEP,
    FIRST_THROW,
    HEELS,
    JACKS,
    KEEP_COPIES,
    RANKS,
    SHOW,
    THROW_COPIES,
    THROWS,
    Array,
    copies_of,
    number_of,
)
from engine.computer.expert.odds import POINTS
from engine.computer.expert.tables import PEGS, TARGET, load_tables, net_pegging
from engine.computer.option import Option
from engine.scoring import flush_points, nobs_points

RARE = 2e-5
_PACK = [Card(rank + 1, suit) for rank in range(RANKS) for suit in SUITS]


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
        self.starter_suits = _in_shares(
            1.0 * np.array([card not in hand for card in _PACK]).reshape(RANKS, -1)
        )
        # [throw, starter, suit]: what the keep counts. [throw, suit]: 1 if that suit's jack is thrown.
        self.shows = SHOW[self.keeps][..., None] + np.array([_by_suit(kept) for kept in self.kept])[:, None]
        self.nobs_thrown = np.array([[int(Card(JACK, suit) in two) for suit in SUITS] for two in self.thrown])

        self._nobs = odds.nobs_chances(hand) * (1 if hand[0].suit else 0)
        splits = odds.their_splits(tables.throws[int(not dealing)], self.unseen)
        keeps, self._their_throws = odds.by_starter(splits[0] + splits[1], self.unseen)
        plain, flushes = splits @ np.ones(THROWS, np.float32)
        self._their_keeps, self._their_flushes = keeps, flushes / (plain + flushes).clip(min=1e-30)
        # [starter]: its chance. Then two spreads, each by throw, starter and points.
        self._starters = self.unseen / self.unseen.sum()
        self._own = self._own_shows()
        self._cribs = _in_shares(np.array([self._crib(at) for at in range(len(places))]))
        suited = np.array([one.suit == other.suit != "" for one, other in self.thrown])
        self._cribs = odds.shifted(self._cribs, 5, odds.CRIB_FLUSH * suited[:, None, None])

    def _own_shows(self) -> Array:
        spreads = len(self.kept) * RANKS
        cells = self.shows.reshape(spreads, -1) + POINTS * np.arange(spreads)[:, None]
        weights = np.broadcast_to(self.starter_suits, self.shows.shape)
        return np.bincount(cells.ravel(), weights.ravel(), spreads * POINTS).reshape(-1, RANKS, POINTS)

    def _crib(self, at: int) -> Array:
        nobs = self.starter_suits @ self.nobs_thrown[at] + THROW_COPIES[:, JACKS, None] * self._nobs
        return odds.spread(SHOW[CRIB[number_of(self.thrown[at]) - FIRST_THROW]], self._their_throws, nobs)

    def _their_show(self) -> Array:
        """[starter, points]"""
        nobs, keeps = KEEP_COPIES[:, JACKS, None] * self._nobs, self._their_keeps
        flush = keeps * self._their_flushes[:, None]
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

    def win_chances(self) -> Array:
        """Before the endgame, when the deal is pegged for points and only one player could peg out."""
        dealer, pone = self.scores if self.dealing else self.scores[::-1]
        other = np.broadcast_to(self._their_show(), self._own.shape)
        dealers, pones = (self._own, other) if self.dealing else (other, self._own)
        with_crib = _add_crib(np.ascontiguousarray(dealers), self._cribs)
        jack = np.arange(RANKS) == JACKS
        cases = np.array([self._starters * ~jack, self._starters * jack])
        weighted = (pones * _in_shares(cases)[:, None, :, None]).astype(np.float32)
        # [heels, throw, dealer's show, pone's show], without the high scores that hardly ever come.
        shows = with_crib.transpose(0, 2, 1) @ weighted
        rows, columns = (np.flatnonzero(shows.max(axis=(0, 1, axis)) > RARE)[-1] + 1 for axis in (3, 2))
        shows = shows[..., :rows, :columns]
        shows /= shows.sum(axis=(2, 3), keepdims=True).clip(min=1e-30)
        ahead = odds.after_show()[dealer : dealer + rows + PEGS + HEELS - 1, pone : pone + columns + PEGS - 1]
        # [heels, throw, dealer's pegging and heels, pone's pegging]: the dealer's chance.
        after = np.tensordot(shows, sliding_window_view(ahead.astype(np.float32), (PEGS + HEELS, PEGS)))
        after[..., TARGET - pone :] = 0
        after[..., TARGET - dealer :, :] = 1
        plain, heels = cases.sum(axis=1)
        wins = np.average(
            plain * after[0, :, :PEGS] + heels * after[1, :, HEELS:], axis=(1, 2), weights=self.pegging
        )
        return np.asarray(wins if self.dealing else 1 - wins)


def _by_suit(kept: Cards) -> list[int]:
    """[the starter's suit]: the points for a flush and for nobs."""
    # Of any rank: only its suit matters to these.
    starters = (Card(1, suit) for suit in SUITS)
    return [flush_points(kept, starter) + nobs_points(kept, starter) for starter in starters]


@compiled()
def _add_crib(hands: Array, cribs: Array) -> Array:
    """[throw, starter, points]: the spread of the dealer's hand and crib together."""
    both = np.zeros((len(hands), RANKS, 2 * POINTS - 1), np.float32)
    for throw, starter, points in np.ndindex(hands.shape):
        if hands[throw, starter, points] > 0:
            for crib in range(POINTS):
                both[throw, starter, points + crib] += (
                    hands[throw, starter, points] * cribs[throw, starter, crib]
                )
    return both


def _in_shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True).clip(min=1e-30))
