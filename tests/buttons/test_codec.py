from dataclasses import fields
from itertools import product

import pytest

from bot.buttons.club import ShowBoard
from bot.buttons.codec import Tap, decode
from bot.buttons.game import ConfirmResign
from bot.chat.router import HANDLERS
from bot.model.stats import Board, Period
from engine.cards import Card, Cards, parse_cards
from engine.tournament.fixtures import GameKey

FIVE, TEN = parse_cards("5H TC")
SAMPLES = {
    int: [0, 2**59],
    int | None: [None, 0, 29],
    bool: [False, True],
    str: ["a1", "five-card+muggins"],
    GameKey: [GameKey(63, 32, 7)],
    Card: [FIVE],
    Cards: [(), (TEN, FIVE)],
}


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.pattern:
            yield kind
        yield from kinds_of(kind)


@pytest.mark.parametrize("kind", list(kinds_of(Tap)), ids=lambda kind: kind.__name__)
def test_every_kind_of_tap_has_a_handler_and_an_id_that_is_its_own(kind):
    for values in product(*(SAMPLES.get(field.type) or field.type for field in fields(kind))):
        tap = kind(*values)
        assert len(tap.custom_id) <= 100
        assert [found for each in HANDLERS if (found := decode(tap.custom_id, [each]))] == [tap]


def test_the_fields_go_where_the_template_puts_them():
    assert ConfirmResign(game=7, skunk=2).custom_id == "crib:resign!:7:2:"
    assert decode("crib:board:0:3:wins week", HANDLERS) == ShowBoard(Board.WINS, Period.WEEK, page=3)


@pytest.mark.parametrize(
    "custom_id", ["", "play:1", "crib:fly:1:0:", "crib:play:1:1:", "crib:throw:1:0:5H5H", "crib:hand:-1:0:"]
)
def test_an_id_that_no_release_made_is_no_tap(custom_id):
    assert decode(custom_id, HANDLERS) is None
