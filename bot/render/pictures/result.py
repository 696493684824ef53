"""The card that ends a game, and the one that marks an honour."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.render.pictures.cards import card_height, lay_hand, named
from bot.render.pictures.felt import MARGIN, WIDTH, Colour, Felt
from bot.render.pictures.scoreboard import Scoreboard
from engine.cards import Card, Cards

_HEADLINE, _LINE, _FOOTER = 116, 64, 80
_CARD = 84


class BestHand(NamedTuple):
    name: str
    cards: Cards
    starter: Card
    worth: int
    deal: int


@dataclass(frozen=True, slots=True)
class ResultPicture:
    """All but the headline may be left out."""

    headline: str
    # Under the headline, as the score is, and then on a gold band, as in `A skunk!`.
    detail: str = ""
    acclaim: str = ""
    scoreboard: Scoreboard | None = None
    best_hand: BestHand | None = None
    footer: str = ""

    @property
    def alt(self) -> str:
        said = [self.headline, self.detail, self.acclaim, self.scoreboard.alt if self.scoreboard else ""]
        if best := self.best_hand:
            cards = named((*best.cards, best.starter))
            said.append(f"Best hand: {best.name}, {best.worth} in deal {best.deal}, from {cards}")
        parts = filter(None, [*said, self.footer])
        return " ".join(part if part.endswith((".", "!")) else f"{part}." for part in parts)

    def png(self) -> bytes:
        acclaim = _HEADLINE + (_LINE + 12 if self.detail else 0)
        board = acclaim + (_LINE + 4 if self.acclaim else 0)
        hand = board + (self.scoreboard.height + 20 if self.scoreboard else 16)
        footer = hand + (card_height(_CARD) + 20 if self.best_hand else 0)
        felt, middle = Felt(footer + (_FOOTER if self.footer else 0)), WIDTH / 2
        felt.write(self.headline, (middle, _HEADLINE * 0.58), 88, Colour.GOLD, "middle")
        if self.detail:
            felt.write(self.detail, (middle, _HEADLINE + _LINE * 0.45), 60, Colour.WHITE, "middle")
        if self.acclaim:
            felt.fill(acclaim, acclaim + _LINE, Colour.GOLD)
            felt.write(self.acclaim, (middle, acclaim + _LINE / 2), 44, Colour.SHADE, "middle")
        if self.scoreboard:
            self.scoreboard.lay(felt, board)
        if best := self.best_hand:
            right = WIDTH - MARGIN
            lay_hand(felt, best.cards, best.starter, MARGIN, hand, _CARD)
            felt.write("Best hand", (right, hand + 14), 26, Colour.PALE, "right")
            used = felt.write(str(best.worth), (right, hand + 76), 68, Colour.GOLD, "right")
            felt.write(best.name, (right - used - 8, hand + 84), 28, Colour.WHITE, "right", room=190 - used)
        if self.footer:
            felt.fill(footer, footer + _FOOTER, Colour.SHADE)
            felt.write(self.footer, (middle, footer + _FOOTER / 2), 36, Colour.WHITE, "middle")
        return felt.png()
