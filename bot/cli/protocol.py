"""The engine protocol: one JSON request a line, and one answer to each."""

from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, TypeAdapter, ValidationError

from engine.actions import Play, Throw
from engine.cards import Card, Cards, check_one_pack, parse_cards
from engine.computer import Level, choose, expert_for
from engine.errors import BadCards, CribbageError, IllegalMove
from engine.events import Played
from engine.pegging import LIMIT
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


class _Answer(BaseModel):
    discard: list[str] | None = None
    play: str | None = None


_REQUEST: TypeAdapter[_Discard | _Play] = TypeAdapter(Annotated[_Discard | _Play, Field(discriminator="op")])


def answer(level: Level, line: str) -> dict[str, object]:
    try:
        view = _REQUEST.validate_json(line).view()
    except ValidationError as error:
        # The first part of its place is the op.
        return {"error": _fault(error, key_at=1)}
    except CribbageError as error:
        return {"error": str(error)}
    cards, win_chance = decided(level, view)
    move: dict[str, object] = {"play": str(*cards)} if view.playable else {"discard": list(map(str, cards))}
    return move if win_chance is None else move | {"win_chance": win_chance}


def decided(level: Level, view: SeatView) -> tuple[Cards, float | None]:
    """The throw or the card, and the chance to win with it if the level has one."""
    if level is Level.EXPERT:
        best = expert_for(view.table.rules).options(view)[0]
        return best.cards, round(float(best.win_chance), 4)
    # Seeded by the position, so that the answer does not depend on what was asked before.
    match choose(level, view, Random(f"{view.hand} {view.table.deal.pile}")):
        case Throw(cards):
            return cards, None
        case Play(card):
            return (card,), None
    raise AssertionError("it was asked for a throw or a card")


def request_for(view: SeatView) -> dict[str, object]:
    deal, scores = view.table.deal, view.table.scores
    position = {
        "hand": list(map(str, view.hand)),
        "dealer": view.own_crib,
        "scores": [scores[view.seat], scores[1 - view.seat]],
    }
    if not view.playable:
        return {"op": "discard", **position}
    history = [[int(played.seat != view.seat), str(played.card)] for played in deal.every(Played)]
    known = {"discards": list(map(str, view.thrown)), "starter": str(deal.starter), "history": history}
    return {"op": "play", **position, **known}


def read_move(view: SeatView, line: str) -> Throw | Play:
    """An answer to `request_for(view)`. Raises `CribbageError` unless it is a legal move."""
    try:
        said = _Answer.model_validate_json(line)
    except ValidationError as error:
        raise CribbageError(_fault(error, key_at=0)) from None
    if view.playable and said.play is not None:
        (card,) = _held(view, [said.play])
        if card not in view.playable:
            count = view.table.deal.count + card.value
            raise IllegalMove(f"{card} would take the count to {count}, past {LIMIT}")
        return Play(card)
    if not view.playable and said.discard is not None:
        if len(said.discard) != view.table.rules.thrown:
            raise IllegalMove(f"a throw is {view.table.rules.thrown} cards, not {len(said.discard)}")
        return Throw(_held(view, said.discard))
    raise CribbageError(f'there is no "{"play" if view.playable else "discard"}" in that')


def _held(view: SeatView, written: list[str]) -> Cards:
    cards = _cards(written)
    check_one_pack(cards)
    for card in cards:
        if card not in view.hand:
            raise IllegalMove(f"{card} is not in its hand")
    return cards


def _fault(error: ValidationError, key_at: int) -> str:
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"][key_at : key_at + 1]), fault["msg"]])


def _card(written: str) -> Card:
    cards = parse_cards(written)
    if len(cards) != 1:
        raise BadCards(f"{written[:20]!r} is not one card")
    return cards[0]


def _cards(written: list[str]) -> Cards:
    return tuple(map(_card, written))
