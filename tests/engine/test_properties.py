"""What must hold in every game, under every set of rules."""

import re
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.store.game.events import dump_events, load_events
from engine.actions import Quit
from engine.errors import BadNotation
from engine.events import Dealt, Ended, Ending, Pegged, Played
from engine.game import Game
from engine.notation import read_game, write_game
from engine.views import Phase
from tests.random_games import EVERY_RULES, positions, rules_id, seeds, with_unseen_cards_changed

pytestmark = pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
quick = settings(max_examples=8)


@quick
@given(seed=seeds)
def test_a_whole_game_keeps_its_books(rules, seed):
    games = positions(rules, seed)
    for game in games:
        state = game.state
        dealt = [event for event in game.events if isinstance(event, Dealt)][-1]
        laid = [played.card for played in state.deal.every(Played)]
        cards = sorted([*chain(*state.hands), *state.crib, *laid])
        assert cards == sorted(set(chain(*dealt.hands, dealt.crib)))
        assert state.deal.starter not in cards
        assert state.deal.count < 31 or state.result
        if state.phase is Phase.PLAY:
            assert game.seat_view(*state.waiting).playable
        for side, score in enumerate(state.scores):
            pegs = [
                event
                for event in game.events
                if isinstance(event, Pegged) and rules.side_of(event.seat) == side
            ]
            assert score == min(rules.target, sum(pegged.points for pegged in pegs))
        assert bool(state.result) == (rules.target in state.scores)
    *before, winning, ended = games[-1].events
    assert (type(winning), type(ended)) == (Pegged, Ended)
    assert max(Game.restore(rules, before).state.scores) < rules.target


@quick
@given(seed=seeds)
def test_a_seat_sees_no_hidden_card(rules, seed):
    chance = Random(seed)
    for game in positions(rules, seed):
        seat = chance.randrange(rules.seats)
        if other := with_unseen_cards_changed(game, seat, chance):
            assert other.seat_view(seat) == game.seat_view(seat)


@settings(max_examples=4)
@given(seed=seeds, how=st.sampled_from([None, Ending.RESIGNED, Ending.FORFEITED, Ending.ABANDONED]))
def test_any_position_can_be_written_stored_and_read_back(rules, seed, how):
    games = positions(rules, seed)
    for game in [*Random(seed).sample(games[:-1], 4), games[-1]]:
        if how and not game.result:
            game = game.after(seed % rules.seats, Quit(how))
        written = write_game(game)
        read = read_game(written)
        assert write_game(read) == written
        assert (read.state.scores, read.result) == (game.state.scores, game.result)
        assert [deal.log for deal in read.state.deals] == [deal.log for deal in game.state.deals]
        assert Game.restore(rules, load_events(dump_events(game.events)), game.secret) == game


@quick
@given(seed=seeds, junk=st.lists(st.text("AB25TJHS:/>#-\n é\0", max_size=4), min_size=10, max_size=10))
def test_a_damaged_game_is_read_or_refused_by_line(rules, seed, junk):
    chance = Random(seed)
    written = write_game(positions(rules, seed)[25])
    if seed % 2:
        written = written.replace("secret", "# secret")
    for typed in junk:
        start = chance.randrange(len(written))
        damaged = written[:start] + typed + written[start + chance.choice([0, 1, 3, 40]) :]
        try:
            outcome = read_game(damaged)
        except BadNotation as error:
            outcome = error
        if isinstance(outcome, BadNotation):
            assert 1 <= int(re.match(r"line (\d+): ", str(outcome))[1]) <= damaged.count("\n") + 1
        else:
            assert read_game(write_game(outcome)).state.scores == outcome.state.scores
