"""The picture on the front door: the game's name, over its best hand."""

from dataclasses import dataclass
from functools import cache

from bot.render.pictures.board import board_height, drawn_board
from bot.render.pictures.cards import card_height, lay_hand
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from engine.cards import parse_cards
from engine.rules import STANDARD

_TITLE, _CARD = 132, 122


@dataclass(frozen=True, slots=True)
class DoorPicture:
    alt: str = "A cribbage board, and the best hand there is: four fives and a jack."

    def png(self) -> bytes:
        return _png()


@cache
def _png() -> bytes:
    board = _TITLE + card_height(_CARD) + MARGIN
    felt = Felt(board + board_height(STANDARD) + MARGIN)
    felt.write("Cribbage", (WIDTH / 2, _TITLE * 0.46), 96, Colour.GOLD, "middle")
    *hand, starter = parse_cards("5H 5C 5D JS 5S")
    lay_hand(felt, tuple(hand), starter, MARGIN + 6, _TITLE, _CARD)
    felt.put(drawn_board(STANDARD, scores=(103, 82), back_pegs=(74, 74)), 0, board)
    return felt.png()
