"""A seat's view of a two-player standard game, made from only what that seat knows."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions import DealCards, Play, Throw, TurnStarter
from engine.cards import PACK, Card, Cards, check_one_pack, without
from engine.errors import BadCards, IllegalMove
from engine.events import Started
from engine.game import Game
from engine.rules import STANDARD, Rules
from engine.shuffle import SECRET_BYTES
from engine.views import Phase, SeatView

ME, THEM = 0, 1


def throw_view(hand: Cards, *, dealer: bool, scores: tuple[int, int]) -> SeatView:
    """`scores` is mine, then the opponent's."""
    if len(hand) != STANDARD.dealt:
        raise BadCards(f"a hand to throw from is {STANDARD.dealt} cards, not {len(hand)}")
    return _at(_dealt(hand, (), (), dealer), scores)


def play_view(
    hand: Cards,
    thrown: Cards,
    starter: Card,
    history: Sequence[tuple[int, Card]],
    *,
    dealer: bool,
    scores: tuple[int, int],
) -> SeatView:
    """My turn in the play. `history` is each card laid, with ME or THEM. The referee works out the gos."""
    mine, theirs = (tuple(card for who, card in history if who == seat) for seat in (ME, THEM))
    check_one_pack((*hand, *thrown, starter, *mine, *theirs))
    if not hand or len(hand + mine) != STANDARD.kept or len(theirs) > STANDARD.kept:
        raise BadCards(f"each player keeps {STANDARD.kept} cards, and I must still hold one of mine")
    if len(thrown) != STANDARD.thrown:
        raise BadCards(f"the discards are {STANDARD.thrown} cards, not {len(thrown)}")
    game = _dealt(hand + mine + thrown, theirs, (starter,), dealer)
    game = game.after(ME, Throw(thrown)).after(THEM, Throw(game.state.hands[THEM][-STANDARD.thrown :]))
    game = game.after(game.state.dealer, TurnStarter(starter))
    for seat, card in history:
        if game.state.phase is not Phase.PLAY or seat not in game.state.waiting:
            raise IllegalMove(f"the history lays {card} out of turn")
        game = game.after(seat, Play(card))
    if game.state.waiting != (ME,):
        raise IllegalMove("after that history it is the opponent's turn")
    return _at(game, scores)


def reply_view(rules: Rules) -> SeatView:
    """Some position under any rules, just after the lead."""
    game = Game.start(rules, bytes(SECRET_BYTES))
    for seat, hand in enumerate(game.state.hands):
        game = game.after(seat, Throw(hand[: rules.thrown]))
    (pone,) = game.state.waiting
    return game.after(pone, Play(game.state.hands[pone][0])).seat_view(rules.left_of(pone))


def _dealt(mine: Cards, theirs: Cards, others: Cards, dealer: bool) -> Game:
    # The opponent's unseen cards are made up. The highest are used, so that none contradicts a go.
    stand_ins = without(PACK, mine + theirs + others)[::-1]
    hands = (mine, (theirs + stand_ins)[: STANDARD.dealt])
    started = Started(ME if dealer else THEM)
    return Game.restore(STANDARD, [started]).after(started.dealer, DealCards(hands))


def _at(game: Game, scores: tuple[int, int]) -> SeatView:
    if not all(0 <= score < STANDARD.target for score in scores):
        raise IllegalMove(f"scores run from 0 to {STANDARD.target - 1} while a game is being played")
    view = game.seat_view(ME)
    return replace(view, table=replace(view.table, scores=scores))
