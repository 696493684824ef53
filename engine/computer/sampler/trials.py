"""Trying a choice in many deals of the unseen cards. Every choice is tried in the same ones."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards import Cards, without
from engine.computer.expert.hands import HEELS, JACKS, RANKS, Array, copies_of
from engine.computer.sampler import race
from engine.computer.sampler.dealing import Hidden, deal_unseen
from engine.computer.sampler.pegging import MOST_SEATS, NONE, Plays, play_out
from engine.computer.sampler.piles import load_piles
from engine.computer.sampler.reading import SOFTNESS, read_play
from engine.computer.sampler.shows import COPIES, count_shows, numbered
from engine.computer.sampler.splits import splits_for
from engine.events import Played
from engine.views import SeatView

DEALS = 600
# With a side this near the game hole, one deal can swing the whole game, so more are needed.
LAST_DEAL, DEALS_AT_THE_END = 20, 2000
# How likely it is that a player's cards tell nothing at all. This keeps every possible hand in mind.
CARELESS = 0.08


class Trial(NamedTuple):
    """What came of one choice. The arrays go by deal."""

    plays: Plays
    win_chances: Array
    # Our side's points in the play, less those of an average rival.
    pegging: Array
    hand: Array
    crib: Array


class Trials:
    def __init__(self, view: SeatView) -> None:
        self._view, deal = view, view.table.deal
        # Muggins changes nothing here, so those games share the tables of the rest.
        self._rules = rules = replace(view.table.rules, muggins=False)
        reading, splits, unseen = read_play(view), splits_for(rules.kept, rules.thrown), numbered(view.unseen)
        self._spot, self.possible = reading.spot, reading.possible
        needs = reading.spot.needs[: rules.sides]
        deals = DEALS_AT_THE_END if needs.min() <= LAST_DEAL else DEALS
        # Before the cut, each card is the starter equally often.
        possible = numbered([deal.starter]) if deal.starter else unseen
        self._starters = np.tile(possible, deals // len(possible))
        self._needs = np.tile(needs, (len(self._starters), 1))
        if not deal.starter:
            self._needs[:, rules.side_of(deal.dealer)] -= HEELS * (self._starters // COPIES == JACKS)

        laid = [
            tuple(each.card for each in deal.every(Played) if each.seat == seat)
            for seat in range(rules.seats)
        ]
        others, hidden = list(rules.around_from(view.seat)[:-1]), []
        for seat in others:
            own_crib = rules.side_of(seat) == rules.side_of(deal.dealer)
            ways = splits.ways(copies_of(view.unseen + laid[seat]))
            read = ways * splits.sensibly[own_crib] * reading.fits[seat, :, None]
            unread = ways * splits.at_random * reading.plain_fits[seat, :, None]
            odds = (1 - CARELESS) / read.sum() * read + CARELESS / unread.sum() * unread
            hidden.append(Hidden(numbered(laid[seat]), odds))
        dealt = deal_unseen(rules, hidden, unseen, self._starters, seed=0)

        # [deal, seat, slot]: the cards that the other seats still hold.
        self.held = np.full((len(self._starters), rules.seats, rules.kept), NONE, np.int8)
        self.held[:, others] = dealt.held
        self._crib, self._laid = dealt.crib, laid[view.seat]
        self._shows = {seat: self._show_of(seat, laid[seat]) for seat in others}
        self._whims = _whims()[: len(self.held), : rules.seats].copy()
        self._whims[:, view.seat] = 0

    def _show_of(self, seat: int, laid: Cards) -> Array:
        kept = self.held[:, seat].copy()
        kept[kept == NONE] = np.tile(numbered(laid), len(kept))
        return count_shows(kept, self._starters)

    def of(self, cards: Cards) -> Trial:
        """`cards` is a throw, or the one card to lay."""
        view, rules, starters = self._view, self._rules, self._starters
        hand, thrown = (view.hand, view.thrown) if view.thrown else (without(view.hand, cards), cards)
        hands = self.held.copy()
        hands[:, view.seat, : len(hand)] = numbered(hand)
        first = int(numbered(cards)[0]) if view.thrown else NONE
        plays = play_out(load_piles(), self._spot, hands, self._needs, self._whims, first)

        own_show = count_shows(np.tile(numbered(hand + self._laid), (len(starters), 1)), starters)
        cribs = np.hstack([self._crib, np.tile(numbered(thrown), (len(starters), 1))])
        crib = count_shows(cribs, starters, crib=True)
        pegged = self._needs - plays.needs
        ours = pegged[:, view.side]
        pegging = ours - (pegged.sum(axis=1) - ours) / (rules.sides - 1)
        chances = self._after_the_play(plays.needs, self._shows | {view.seat: own_show}, crib)
        return Trial(plays, chances, pegging, own_show, crib)

    def _after_the_play(self, needs: Array, shows: dict[int, Array], crib: Array) -> Array:
        """Count in show order, until a side is out. If none is, the race goes on."""
        rules, side, dealer = self._rules, self._view.side, self._view.table.deal.dealer
        needs, going = needs.copy(), (needs > 0).all(axis=1)
        for seat, points in [*((seat, shows[seat]) for seat in rules.around_from(dealer)), (dealer, crib)]:
            needs[:, rules.side_of(seat)] -= points * going
            going &= needs[:, rules.side_of(seat)] > 0
        chances = (needs[:, side] <= 0).astype(float)
        chances[going] = race.win_chances(rules, rules.left_of(dealer), side, needs[going])
        return chances


@cache
def _whims() -> Array:
    """With this noise added, the other seats choose just as softly as their play is read."""
    shape = DEALS_AT_THE_END, MOST_SEATS, RANKS
    return np.random.default_rng(0).gumbel(0, SOFTNESS, shape).astype(np.float32)
