"""The table in the middle of a deal, as one seat or an onlooker sees it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.render.pictures.cards import Look, back, card_height, face, named, space, spread
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.scoreboard import Scoreboard
from bot.render.words import counted
from engine.cards import Card, Cards
from engine.rules import CRIB_SIZE

_HELD, _PILE, _HAND = 34, 104, 132
# The heights of the strips under the board, from the top down.
_HOLDERS, _PLAY, _PROMPT, _TIP = 72, 200, 64, 60
_COUNT_WIDTH = 130
_RIGHT = WIDTH - MARGIN


class Holder(NamedTuple):
    name: str
    cards: int


@dataclass(frozen=True, slots=True)
class TablePicture:
    scoreboard: Scoreboard
    # Every seat but the viewer's, in the order of play.
    holders: tuple[Holder, ...]
    # As in `Your crib`, and how many cards are in it.
    crib: str
    in_crib: int
    # What the table is waiting for, and whether that is the viewer.
    prompt: str
    to_move: bool = False
    # None until everyone has thrown.
    starter: Card | None = None
    # When the count is 0, these are the cards of the count that has just ended.
    pile: Cards = ()
    count: int = 0
    # The latest call that is worth drawing, as in `Ben +2 · fifteen`.
    latest: str = ""
    # None for an onlooker.
    hand: Cards | None = None
    too_high: Cards = ()
    # Under the hand, just above its buttons.
    tip: str = ""

    @property
    def alt(self) -> str:
        said = [f"The table. {self.scoreboard.alt}", f"{self.crib}."]
        said += [f"{name} holds {counted(cards, 'card')}." for name, cards in self.holders]
        if self.starter:
            said.append(f"Starter: {named((self.starter,))}. Count {self.count}.")
        if self.pile:
            said.append(f"{'Laid' if self.count else 'The last count'}: {named(self.pile)}.")
        if self.latest:
            said.append(f"{self.latest}.")
        if self.hand:
            said.append(f"Your hand: {named(self.hand)}.")
        return " ".join([*said, f"{self.prompt}.", *([f"{self.tip}."] if self.tip else [])])

    def png(self) -> bytes:
        return _png(self)


# A request that is made again asks for the same picture.
@lru_cache(maxsize=32)
def _png(table: TablePicture) -> bytes:
    holders = table.scoreboard.height
    play, prompt = holders + _HOLDERS, holders + _HOLDERS + _PLAY
    height = prompt + _PROMPT + (0 if table.hand is None else card_height(_HAND) + 20)
    felt = Felt(height + (_TIP if table.tip else 0))
    felt.fill(prompt, height, Colour.SHADE)
    table.scoreboard.lay(felt, 0)
    _lay_holders(felt, table, holders)
    if table.starter:
        _lay_play(felt, table, table.starter, play)
    else:
        _lay_crib(felt, table, play)
    _lay_prompt(felt, table, prompt)
    if table.hand:
        _lay_hand(felt, table, table.hand, prompt + _PROMPT)
    if table.tip:
        felt.fill(height, height + _TIP, Colour.FELT)
        felt.write(table.tip, (WIDTH / 2, height + _TIP / 2), 36, Colour.WHITE, "middle")
    return felt.png()


def _lay_holders(felt: Felt, table: TablePicture, top: int) -> None:
    column, middle = (WIDTH - 2 * MARGIN) / len(table.holders), top + _HOLDERS // 2
    fan = min(column * 0.42, 6 * _HELD)
    for place, (name, cards) in enumerate(table.holders):
        x = MARGIN + place * column
        used = felt.write(name, (x, middle), 28, Colour.PALE, room=column - fan - 14)
        spread(felt, [back(_HELD)] * cards, x + used + 8, middle - card_height(_HELD) / 2, fan, gap=-8)


def _lay_crib(felt: Felt, table: TablePicture, top: int) -> None:
    places = [back(_PILE) if place < table.in_crib else space(_PILE) for place in range(CRIB_SIZE)]
    width = CRIB_SIZE * (_PILE + 8) - 8
    spread(felt, places, (WIDTH - width) / 2, top, width)
    felt.write(table.crib, (WIDTH / 2, top + card_height(_PILE) + 28), 34, Colour.WHITE, "middle")


def _lay_play(felt: Felt, table: TablePicture, starter: Card, top: int) -> None:
    under = top + card_height(_PILE) + 28
    felt.put(face(starter, _PILE), MARGIN, top)
    felt.write("Starter", (MARGIN + _PILE / 2, under), 26, Colour.PALE, "middle")

    looks = [Look.PLAIN if table.count else Look.DIM] * len(table.pile)
    if table.count:
        looks[-1] = Look.MARKED
    pile = [face(card, _PILE, look) for card, look in zip(table.pile, looks, strict=True)]
    left = MARGIN + _PILE + 36
    spread(felt, pile or [space(_PILE)], left, top, _RIGHT - _COUNT_WIDTH - 8 - left, gap=-_PILE // 4)
    if table.latest:
        felt.write(table.latest, (left, under), 34, Colour.GOLD, room=_RIGHT - left)

    middle = _RIGHT - _COUNT_WIDTH / 2
    felt.write("Count", (middle, top + 16), 26, Colour.PALE, "middle")
    felt.write(str(table.count), (middle, top + 86), 112, Colour.WHITE, "middle")


def _lay_prompt(felt: Felt, table: TablePicture, top: int) -> None:
    middle, right = top + _PROMPT // 2, _RIGHT
    if table.starter:
        right -= 2 * _HELD
        spread(felt, [back(_HELD)] * CRIB_SIZE, right, middle - card_height(_HELD) / 2, 2 * _HELD)
        right -= felt.write(table.crib, (right - 10, middle), 28, Colour.PALE, "right", room=240) + 24
    ink = Colour.GOLD if table.to_move else Colour.PALE
    felt.write(table.prompt, (MARGIN, middle), 38 if table.to_move else 32, ink, room=right - MARGIN)


def _lay_hand(felt: Felt, table: TablePicture, hand: Cards, top: int) -> None:
    cards = [face(card, _HAND, Look.DIM if card in table.too_high else Look.PLAIN) for card in hand]
    width = min(WIDTH - 2 * MARGIN, len(hand) * (_HAND + 14) - 14)
    spread(felt, cards, (WIDTH - width) / 2, top, width, gap=14)
