"""The engine protocol: one JSON request a line, and one answer to each."""

from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, TypeAdapter, ValidationError

from engine.actions import Play, Throw
from engine.cards import Card, Cards, parse_cards
from engine.computer import Level, choose
from engine.errors import BadCards, CribbageError
from engine.positions import play_view, throw_view
from engine.views import SeatView


class _Position(BaseModel):
    hand: list[str]
    dealer: bool
    scores: tuple[StrictInt, StrictInt]


class _Discard(_Position):
    op: Literal["discard"]

    def view(self) -> SeatView:
        return throw_view(_cards(self.hand), dealer=self.dealer, scores=self.scores)


class _Play(_Position):
    op: Literal["play"]
    discards: list[str]
    starter: str
    history: list[tuple[Literal[0, 1], str]]

    def view(self) -> SeatView:
        history = [(who, _card(card)) for who, card in self.history]
        known = _cards(self.hand), _cards(self.discards), _card(self.starter)
        return play_view(*known, history, dealer=self.dealer, scores=self.scores)


_REQUEST: TypeAdapter[_Discard | _Play] = TypeAdapter(Annotated[_Discard | _Play, Field(discriminator="op")])


def answer(level: Level, line: str) -> dict[str, object]:
    try:
        view = _REQUEST.validate_json(line).view()
    except ValidationError as error:
        fault = error.errors()[0]
        return {"error": ": ".join([*map(str, fault["loc"][1:2]), fault["msg"]])}
    except CribbageError as error:
        return {"error": str(error)}
    # Seeded by the position, so that the answer does not depend on what was asked before.
    match choose(level, view, Random(f"{view.hand} {view.table.deal.pile}")):
        case Throw(cards):
            return {"discard": list(map(str, cards))}
        case Play(card):
            return {"play": str(card)}
    raise AssertionError("a standard game has only throws and plays")


def _card(written: str) -> Card:
    cards = parse_cards(written)
    if len(cards) != 1:
        raise BadCards(f"{written[:20]!r} is not one card")
    return cards[0]


def _cards(written: list[str]) -> Cards:
    return tuple(map(_card, written))
