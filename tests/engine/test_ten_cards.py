"""`x`, for any ten-card."""

from itertools import combinations_with_replacement, product

import pytest

from engine.cards import RANK_LETTERS, RANKS, parse_cards, write_cards
from engine.errors import BadCards
from engine.scoring import count_hand, count_ranks
from engine.ten_cards import hand_to_count


@pytest.mark.parametrize(
    ("typed", "taken", "total"),
    [
        ("5-5-x-x cut 5", "5 5 T K 5", 20),
        ("55XX5", "5 5 T K 5", 20),
        ("cut x, 5 5 5 5", "5 5 5 5 T", 28),
        ("5 x x x 2", "5 T K Q 2", 6),
        ("8 9 x 5 2", "8 9 K 5 2", 4),
        ("10 k x 5 2", "T K Q 5 2", 6),
        ("5h 5c x x + 5d", "5H 5C TC KC 5D", 20),
        ("2c 4c 6c x + 8c", "2C 4C 6C TD 8C", 0),
        ("2c 4c 6c xc + 8c", "2C 4C 6C TC 8C", 5),
        ("5h 5d 5s jc + x", "5H 5D 5S JC TD", 20),
    ],
)
def test_an_x_scores_only_as_a_ten(typed, taken, total):
    cards, _ = hand_to_count(typed)
    assert (write_cards(cards), count_hand(cards[:4], cards[4]).total) == (taken, total)


def test_every_hand_is_counted_with_no_pair_or_run_from_an_x_or_else_has_no_such_reading():
    def pairs_and_runs(ranks):
        count = count_ranks(tuple(sorted(ranks)))
        return count.pairs + count.runs

    for unknown in range(1, 6):
        for named in combinations_with_replacement(RANKS[6:], 5 - unknown):
            typed = " ".join([*(RANK_LETTERS[rank - 1] for rank in named), *"x" * unknown])
            least = min(pairs_and_runs(named + tens) for tens in product(RANKS[9:], repeat=unknown))
            if least > pairs_and_runs(named):
                with pytest.raises(BadCards, match="in a pair or a run"):
                    hand_to_count(typed)
            else:
                assert pairs_and_runs(card.rank for card in hand_to_count(typed).cards) == least, typed


def test_a_file_or_a_program_must_name_its_cards():
    with pytest.raises(BadCards, match="'XH' is not a card"):
        parse_cards("5H XH")
