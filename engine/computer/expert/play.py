"""Choosing a card: work out what the opponent may hold, then search the play for the chance to win."""

from collections import defaultdict

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from engine import events as ev
from engine.cards import JACK, RANKS, Card, Cards
from engine.computer.expert import mind, odds, stakes
from engine.computer.expert.hands import (
    CRIB,
    DEALER,
    FIRST_THROW,
    JACKS,
    KEEP_COPIES,
    KEEP_DRAWS,
    KEEPS,
    SHOW,
    THROW_COPIES,
    THROWS,
    Array,
    copies_of,
    number_of,
)
from engine.computer.expert.search import DEAL_POINTS, NET_POINTS, PLAY_POINTS, Ending, Opponent
from engine.computer.expert.tables import TARGET, in_endgame, load_tables
from engine.computer.expert.turns import GO, Turn, first_turn, pegged_out, step
from engine.scoring import count_hand
from engine.views import SeatView

# Added for a card that pegs out. A later win that looks as sure may ignore a very unlikely hand.
AT_ONCE = 1e-3


class Position:
    """A turn in the play, with all that can be inferred about the other hand.

    This is against one kind of opponent: in the endgame, one who plays to the score, unless `for_points`.
    """

    def __init__(self, view: SeatView, *, for_points: bool = False) -> None:
        deal = view.table.deal
        assert deal.starter is not None
        self.view, self.starter, self.role = view, deal.starter, int(view.own_crib)
        laid = deal.every(ev.Played)
        self.kept = (*view.hand, *(played.card for played in laid if played.seat == view.seat))
        self.their_cards = tuple(played.card for played in laid if played.seat != view.seat)
        self.known = (*self.kept, *view.thrown, self.starter)

        pegs = deal.every(ev.Pegged)
        before = self._before(pegs)
        to_the_score = not for_points and in_endgame((TARGET - before.dealer_need, TARGET - before.pone_need))
        self.opponent = Opponent(
            np.ones(KEEPS), show=SHOW[:, self.starter.rank - 1].copy(), to_the_score=to_the_score
        )
        self.turn = self._follow_play(
            self._before([peg for peg in pegs if peg.reason is not ev.Reason.HEELS])
        )
        them = 1 - self.role
        self._weigh_splits(
            stakes.throws_to_the_score(them, before) if to_the_score else load_tables().throws[them]
        )

    def _before(self, pegs: list[ev.Pegged]) -> Turn:
        """The first turn, with the needs as they were before these points were pegged."""
        view = self.view
        mine, theirs = (
            TARGET - score + sum(peg.points for peg in pegs if peg.seat == seat)
            for score, seat in zip(mind.scores_of(view), (view.seat, 1 - view.seat), strict=True)
        )
        return first_turn(theirs, mine) if self.role == DEALER else first_turn(mine, theirs)

    def _follow_play(self, turn: Turn) -> Turn:
        """Go through the play up to our turn, and weigh each keep by how well it fits."""
        view, model, search, held = self.view, mind.model(), mind.search(), len(self.kept)

        def after(turn: Turn, move: int) -> Turn:
            if turn.mover != self.role:
                search.observe(self.opponent, turn, move, held)
            return step(model, turn, move)

        def until(turn: Turn, role: int, card: Card) -> Turn:
            """Whoever could not play before this card was laid has said go, aloud or not."""
            while turn.mover != role or load_tables().next_pile[turn.pile, card.rank - 1] < 0:
                turn = after(turn, GO)
            return turn

        for played in view.table.deal.every(ev.Played):
            ours = played.seat == view.seat
            turn = after(until(turn, self.role if ours else 1 - self.role, played.card), played.card.rank - 1)
            held -= ours
        return until(turn, self.role, view.playable[0])

    def _weigh_splits(self, throws: Array) -> None:
        """Add to what the play tells of their keep how they may have been dealt, and thrown."""
        unseen, fit = 4 - copies_of(self.known), self.opponent.odds
        possible = np.flatnonzero(fit)
        splits = odds.their_splits(throws, unseen, possible)
        weights = np.array([fit, fit * self._suits_allow()])
        plain, flush = by_keep = np.zeros((2, KEEPS))
        by_keep[:, possible] = splits @ np.ones(THROWS, np.float32)
        by_keep *= weights
        random = KEEP_DRAWS.ways(unseen)
        self.opponent.odds = keeps = (
            (1 - odds.ODD_KEEPS) * plain + odds.ODD_KEEPS * fit * random / random.sum() + flush
        )
        self.flush = np.divide(flush, keeps, out=np.zeros(KEEPS), where=keeps > 0)
        self.throws = (weights[:, possible].astype(np.float32).ravel() @ splits.reshape(-1, THROWS)).astype(
            float
        ) + 1e-12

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
        """[points]: the chance that the crib counts each total."""
        points = SHOW[CRIB[number_of(self.view.thrown) - FIRST_THROW], self.starter.rank - 1]
        nobs = self._nobs(THROW_COPIES[:, JACKS], self.view.thrown)
        return np.asarray(
            odds.spread(points[:, None], self.throws[:, None], nobs[:, None])[0] / self.throws.sum()
        )

    def _after_show(self) -> Array:
        """[my points in the play, theirs in the play and their hand]: my chance to win."""
        mine, theirs = mind.scores_of(self.view)
        mine += count_hand(self.kept, self.starter).total
        dealer, pone, rows, columns = mine, theirs, PLAY_POINTS, DEAL_POINTS
        if not self.view.own_crib:
            dealer, pone, rows, columns = pone, dealer, columns, rows
        ahead = odds.after_show()[dealer : dealer + rows + odds.POINTS - 1, pone : pone + columns]
        chances = sliding_window_view(ahead, odds.POINTS, axis=0) @ self._crib()
        return np.asarray(chances if self.view.own_crib else 1 - chances.T)

    def ending(self) -> Ending:
        return Ending(
            self._after_show() + mind.TIE_BREAK * (NET_POINTS - PLAY_POINTS),
            nobs=self._nobs(KEEP_COPIES[:, JACKS] - copies_of(self.their_cards)[JACKS], self.their_cards),
            flush=self.flush,
            flush_points=4 + any(card.suit == self.starter.suit for card in self.their_cards),
        )

    def win_chances(self) -> dict[int, float]:
        """By rank, as the engine numbers them."""
        worths = mind.search().weigh(self.opponent, self.turn, number_of(self.view.hand), self.ending())
        for rank in worths:
            worths[rank] += AT_ONCE * pegged_out(step(mind.model(), self.turn, rank))
        return _by_card_rank(worths)

    def points(self) -> dict[int, float]:
        """By rank: my points less theirs in the rest of the play, if we both played for points alone."""
        return _by_card_rank(mind.search().points(self.opponent, self.turn, number_of(self.view.hand)))


def mixture(view: SeatView) -> dict[Position, float]:
    """The turn against each kind of opponent, with the chance that this opponent is of that kind.

    In the endgame some play to the score and some still peg for points. They start as equally likely, and
    each is weighed by how well it explains the cards laid so far. The one who pegs for points comes last.
    """
    positions = [Position(view)]
    if positions[0].opponent.to_the_score:
        positions.append(Position(view, for_points=True))
    fits = {position: float(position.opponent.odds.sum()) for position in positions}
    return {position: fit / sum(fits.values()) for position, fit in fits.items()}


def win_chances(mixed: dict[Position, float]) -> dict[int, float]:
    """By rank, over a `mixture`."""
    chances: dict[int, float] = defaultdict(float)
    for position, share in mixed.items():
        for rank, chance in position.win_chances().items():
            chances[rank] += share * chance
    return dict(chances)


def _by_card_rank(worths: dict[int, float]) -> dict[int, float]:
    return {rank + 1: worth for rank, worth in worths.items()}
