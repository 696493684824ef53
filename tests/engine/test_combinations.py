"""A count, taken apart."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from engine.cards import PACK, RANKS, SUITS, Card, parse_cards, write_cards
from engine.scoring import CombinationKind, combinations_in, count_hand


def check(hand, starter, crib):
    count, found = count_hand(hand, starter, crib=crib), combinations_in(hand, starter, crib=crib)
    points = [sum(each.points for each in found if each.kind is kind) for kind in CombinationKind]
    assert points == [count.fifteens, count.pairs, count.runs, count.flush, count.nobs]
    assert len(set(found)) == len(found)
    assert all(Counter(each.cards) <= Counter([*hand, starter]) for each in found)


@pytest.mark.parametrize("size", [4, 5])
def test_the_parts_make_the_count_for_every_pattern_of_ranks(size):
    for ranks in combinations_with_replacement(RANKS, size):
        if ranks.count(ranks[0]) <= len(SUITS):
            *hand, starter = (Card(rank, SUITS[ranks[:at].count(rank)]) for at, rank in enumerate(ranks))
            check(hand, starter, crib=False)


def test_and_for_flushes_and_nobs_in_hands_and_cribs():
    chance, two_suits = Random(0), [card for card in PACK if card.suit in "HS"]
    for _ in range(1000):
        *hand, starter = chance.sample(two_suits, chance.choice([4, 5]))
        check(hand, chance.choice([starter, starter, None]), crib=chance.random() < 0.5)


@pytest.mark.parametrize(
    ("cards", "parts"),
    [
        (
            "4H 5C 6D JS 5S",
            "fifteen 5C JS, fifteen 5S JS, fifteen 4H 5C 6D, fifteen 4H 5S 6D, pair 5C 5S, "
            "run 4H 5C 6D, run 4H 5S 6D, nobs JS",
        ),
        ("TH JH QH KH KS", "pair KH KS, run TH JH QH KH, run TH JH QH KS, flush TH JH QH KH"),
        ("2H 4H 8H KH", "flush 2H 4H 8H KH"),
        ("2C 4D 8S QH JH", ""),
    ],
)
def test_known_hands(cards, parts):
    *hand, starter = parse_cards(cards)
    found = combinations_in(hand, starter)
    assert ", ".join(f"{each.kind.name.lower()} {write_cards(each.cards)}" for each in found) == parts
