"""Games of random legal moves, under every set of rules."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from engine.actions import Call, Claim, Play, Throw
from engine.cards import PACK, without
from engine.events import Claimed, Played, Shown
from engine.game import Game
from engine.rules import RULES
from engine.views import Phase

EVERY_RULES = [replace(rules, muggins=muggins) for rules in RULES.values() for muggins in (False, True)]
seeds = st.integers(0, 2**32)


def rules_id(rules):
    return rules.kind


def random_action(view, chance):
    match view.table.phase:
        case Phase.THROW:
            return Throw(tuple(chance.sample(view.hand, view.table.rules.thrown)))
        case Phase.PLAY:
            return Play(chance.choice(view.playable))
        case Phase.CLAIM:
            return Claim(chance.choice([0, 2, 2, 4, 4, 6, 8, 12, 19]))
        case Phase.CALL:
            claimed = view.table.deal.every(Claimed)[-1].points
            return Call(chance.choice([None, claimed + 1, claimed + 2]))


def positions(rules, seed):
    """Every position of one game, from the first deal to the result."""
    chance = Random(seed)
    games = [Game.start(rules, seed.to_bytes(32))]
    while not (game := games[-1]).result:
        seat = chance.choice(game.state.waiting)
        games.append(game.after(seat, random_action(game.seat_view(seat), chance)))
    return games


def with_unseen_cards_changed(game, seat, chance):
    """The same game as far as `seat` knows, with every card that it cannot see drawn afresh."""
    state, deal = game.state, game.state.deal
    seen = (deal.starter, *state.kept[seat], *state.thrown[seat])
    seen += tuple(played.card for played in deal.every(Played))
    seen += tuple(card for shown in deal.every(Shown) for card in shown.cards)
    unseen = without(PACK, seen)
    swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hidden = {name: tuple(map(swapped, getattr(state, name))) for name in ("hands", "kept", "thrown")}
    other = replace(state, crib=swapped(state.crib), **hidden)
    # Whose turn it is can be seen, and it depends on the cards: a swap that changes it is another game.
    return replace(game, state=other, secret=None) if other.waiting == state.waiting else None
