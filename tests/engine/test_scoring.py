from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations

import pytest

from engine import CribbageError, count_hand, parse_cards
from engine.cards import PACK, RANKS, SUITS, Card, without
from engine.computer.averages import hand_average
from engine.scoring import count_ranks

# How many of the 12,994,800 hands with a starter make each score. The first matches Steven Lumetta's counts.
# fmt: off
HANDS = {0: 1009008, 1: 99792, 2: 2813796, 3: 505008, 4: 2855676, 5: 697508, 6: 1800268, 7: 751324, 8:
    1137236, 9: 361224, 10: 388740, 11: 51680, 12: 317340, 13: 19656, 14: 90100, 15: 9168, 16: 58248, 17:
    11196, 18: 2708, 20: 8068, 21: 2496, 22: 444, 23: 356, 24: 3680, 28: 76, 29: 4}
CRIBS = {0: 1022208, 1: 99792, 2: 2839800, 3: 508908, 4: 2868960, 5: 703496, 6: 1787176, 7: 755320, 8:
    1118336, 9: 358368, 10: 378240, 11: 43880, 12: 310956, 13: 16548, 14: 88132, 15: 9072, 16: 57288, 17:
    11196, 18: 2264, 20: 7828, 21: 2472, 22: 444, 23: 356, 24: 3680, 28: 76, 29: 4}
# fmt: on


def count(typed, **options):
    *hand, starter = parse_cards(typed, suits_optional=True)
    return count_hand(hand, starter, **options)


def hands_by_suit_pattern():
    """One hand of each kind, and how many there are: renaming the suits changes no count."""
    kinds = Counter()
    for hand in combinations(PACK, 4):
        kinds[tuple(sorted(tuple(card.rank for card in hand if card.suit == suit) for suit in SUITS))] += 1
    for kind, copies in kinds.items():
        yield (
            tuple(Card(rank, suit) for suit, ranks in zip(SUITS, kind, strict=True) for rank in ranks),
            copies,
        )


def test_every_hand_and_crib():
    hands, cribs = Counter(), Counter()
    for hand, copies in hands_by_suit_pattern():
        for starter in without(PACK, hand):
            hands[count_hand(hand, starter).total] += copies
            cribs[count_hand(hand, starter, crib=True).total] += copies
    assert hands == HANDS
    assert cribs == CRIBS
    assert round(sum(score * copies for score, copies in hands.items()) / hands.total(), 3) == 4.769


@pytest.mark.parametrize(
    ("cards", "in_hand", "in_crib"),
    [
        ("4H 5C 6D JS 5S", 17, 17),
        ("JS 5C 5D 5H 5S", 29, 29),
        ("5S 5C 5D 5H KS", 28, 28),
        ("5S 5C 5D 5H 9S", 20, 20),
        ("4 5 5 5 6", 23, 23),
        ("A A 6 7 8", 13, 13),
        ("2 2 6 7 8", 11, 11),
        ("2C 4D 8S QH JH", 0, 0),
        ("2H 4H 8H QS KH", 0, 0),
        ("2H 4H 8H QH KS", 4, 0),
        ("2H 4H 8H QH KH", 5, 5),
        ("AC 2D 8S 9H KC", 0, 0),
        ("4C 4D 5S 5H 6C", 24, 24),
        ("J J Q K K", 16, 16),
        ("J J J Q K", 15, 15),
        ("T J Q K K", 10, 10),
        ("J Q K K A", 8, 8),
        ("Q K A 2 9", 0, 0),
    ],
)
def test_known_hands(cards, in_hand, in_crib):
    assert (count(cards).total, count(cards, crib=True).total) == (in_hand, in_crib)


def test_a_count_is_kept_by_kind():
    points = count("4H 5C 6D JS 5S")
    assert (points.fifteens, points.pairs + points.runs, points.nobs) == (8, 8, 1)


def test_the_order_of_a_hand_does_not_matter():
    *hand, starter = parse_cards("4H 5C 6D JS 5S")
    assert {count_hand(order, starter).total for order in permutations(hand)} == {17}


def test_the_nine_patterns_worth_24():
    patterns = (ranks for ranks in combinations_with_replacement(RANKS, 5) if ranks[0] != ranks[4])
    found = ["".join(map(str, ranks)) for ranks in patterns if count_ranks(ranks).total == 24]
    assert found == ["17777", "33339", "36666", "44447", "44556", "44566", "45566", "67788", "77889"]


def test_a_hand_of_three_flushes_for_three_or_four():
    assert (count("2H 4H 8H KS").total, count("2H 4H 8H KH").total) == (3, 4)


@pytest.mark.parametrize(
    ("kept", "average"), [("2C 2D 3H 6S", 6.17), ("2C 6S 7D 9H", 6.04), ("2C 2D 6S 7D", 8.22)]
)
def test_hand_averages(kept, average):
    starters = without(PACK, parse_cards("2C 2D 3H 6S 7D 9H"))
    assert round(hand_average(parse_cards(kept), starters), 2) == average


@pytest.mark.parametrize(
    "typed",
    [
        "5H TC",
        "5h 10c",
        "5♥,10♣",
        "5♥️ T♣️",
        "5h-tc",
        "5h10c",
        " 5H,\tTC\r\n",
        "５Ｈ ＴＣ",
        "5 ♥ 10 ♣",
        "5:hearts: 10:clubs:",
    ],
)
def test_cards_as_people_type_them(typed):
    assert parse_cards(typed) == (Card(5, "H"), Card(10, "C"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5H 1H", "'1H' is not a card"),
        ("5X", "'5X' is not a card"),
        ("H5", "'H5' is not a card"),
        ("5H 5h", "5H is repeated"),
        ("5H 6", "6 has no suit"),
        ("55555", "a pack has only four"),
    ],
)
def test_bad_cards_are_named(typed, cause):
    with pytest.raises(CribbageError, match=cause):
        parse_cards(typed, suits_optional=True)
