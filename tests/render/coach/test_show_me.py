"""The picture of a count, checked against the scorer."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.render.coach.show_me import cards_screen, lit_up
from engine.cards import PACK, Card, parse_cards
from engine.scoring import count_hand


@pytest.mark.parametrize("suits", [True, False])
def test_the_lit_cards_are_the_ones_that_score(suits):
    chance = Random(0)
    for _ in range(2000):
        cards = [card if suits else Card(card.rank, "") for card in chance.sample(PACK, 5)]
        hand, crib = tuple(cards[:4]), chance.random() < 0.5
        count = lit_up("Hand", hand, cards[4], crib=crib)
        rows = [lit for kind in count.kinds for lit in kind.each]
        assert (
            count.hand.worth == sum(lit.points for lit in rows) == count_hand(hand, cards[4], crib=crib).total
        )
        assert len({(lit.name, lit.places) for lit in rows}) == len(rows)
        for lit in rows:
            ranks = sorted(cards[at].rank for at in set(lit.places))
            if lit.name == "Fifteen":
                assert sum(min(rank, 10) for rank in ranks) == 15
            elif lit.name == "Pair":
                assert ranks == [ranks[0]] * 2
            elif lit.name == "Run":
                assert ranks == list(range(ranks[0], ranks[0] + lit.points))


@pytest.mark.parametrize(
    ("written", "tallest"), [("5C 5D 5H JS 5S", 1000), ("4C 4D 5H 6S 6C", 1000), ("2H 4C 8H QH KS", 250)]
)
def test_the_picture_fits_a_phone(written, tallest):
    *hand, starter = parse_cards(written)
    png = cards_screen(tuple(hand), starter, crib=False).picture.png()
    assert len(png) <= 60_000
    assert Image.open(BytesIO(png)).height <= tallest
