"""Scores, as they are called."""

from itertools import combinations_with_replacement

import pytest

from bot.render.game.voice import call_hand, call_play, celebrate
from bot.render.words import spelled
from engine.cards import RANKS, parse_cards
from engine.pegging import peg_cards
from engine.scoring import count_hand, count_ranks


def counted(typed):
    cards = parse_cards(typed, suits_optional=True)
    return cards, count_hand(cards[:4], cards[4])


@pytest.mark.parametrize(
    ("cards", "call"),
    [
        ("7 8 8 9 K", "fifteen two, fifteen four, and a double run is twelve"),
        ("2 4 6 8 K", "nineteen: nothing at all"),
        ("K K Q Q 2", "two pairs for four"),
        ("J Q K 2 2", "a pair for two, and a run of three is five"),
        ("J J Q Q K", "a double-double run for sixteen"),
        ("2H 4H 8H JH KH", "a flush for five, and his nobs is six"),
    ],
)
def test_a_hand_is_counted_aloud(cards, call):
    assert call_hand(counted(cards)[1]) == call


def test_every_call_ends_on_its_total():
    for ranks in combinations_with_replacement(RANKS, 5):
        if ranks[0] != ranks[4] and (count := count_ranks(ranks)).total:
            assert call_hand(count).endswith(f" {spelled(count.total)}")
            assert "None" not in call_hand(count)


@pytest.mark.parametrize(
    ("pile", "call"),
    [
        ("4S 6D 5H", "fifteen two, and a run of three is five"),
        ("7C 7D 7S", "21, and a pair royal for six"),
        ("7C 7D 7S 5S 5C", "thirty-one for two, and a pair is four"),
    ],
)
def test_a_play_is_called(pile, call):
    assert call_play(peg_cards(parse_cards(pile))) == call


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("JS 5C 5D 5H 5S", "perfect hand"),
        ("4 4 5 5 6", "Two dozen"),
        ("A A 6 7 8", "Ann"),
        ("2 2 6 7 8", "Andy"),
    ],
)
def test_named_hands_are_celebrated(cards, name):
    assert name in celebrate(*counted(cards))
