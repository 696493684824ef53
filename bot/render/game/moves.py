"""The buttons that make a seat's moves, for both of its panels."""

from dataclasses import dataclass
from functools import partial

from bot.buttons import game as taps
from bot.buttons.codec import Tap
from bot.model.scene import Scene
from bot.render.controls import card_button, keypad, pick_rows, play_rows, throw_button
from bot.render.finish import MOST_ROWS
from bot.render.parts import either
from bot.render.screen import Button, Row, Style, in_rows, some_rows
from bot.render.words import button_label, show_cards
from engine.cards import Card, Cards, without
from engine.events import Claimed
from engine.views import Phase, SeatView


@dataclass(frozen=True, slots=True)
class MoveButtons:
    scene: Scene
    view: SeatView
    picked: Cards
    keys_from: int | None
    queued: Card | None
    asks_first: bool = False

    def rows(self, throw: str) -> tuple[Row, ...]:
        """`throw` is the label of the button that throws to the crib."""
        view = self.view
        if view.table.phase is Phase.THROW and view.to_move:
            return (*pick_rows(view.hand, self.picked, self._pick), (self._throw(throw),))
        if view.table.phase in (Phase.CLAIM, Phase.CALL):
            return self._totals() if view.to_move else ()
        if self.scene.may_queue(view):
            return self._queue()
        if self.asks_first and view.playable:
            return self._play_when_confirmed()
        return play_rows(view, partial(taps.PlayCard, *self.move))

    @property
    def move(self) -> tuple[int, int]:
        """The game and the prompt, which are the first fields of every move's tap."""
        return self.scene.id, self.view.prompt

    @property
    def could_queue(self) -> bool:
        return self.scene.may_queue(self.view) and self.queued is None

    def change_of_mind(self) -> Row:
        """Agree, for a player who has opened the muggins keypad. That fills every row but the last."""
        return (self._agree(),) if self.scene.view.phase is Phase.CALL and self.keys_from is not None else ()

    def _pick(self, card: Card) -> Tap:
        kind = taps.UnpickCard if card in self.picked else taps.PickCard
        return kind(*self.move, card, without(self.picked, (card,)))

    def _throw(self, label: str) -> Button:
        ready = len(self.picked) == self.scene.view.rules.thrown
        tap = taps.ThrowCards(*self.move, self.picked)
        return throw_button(label, self.picked, tap, ready=ready)

    def _play_when_confirmed(self) -> tuple[Row, ...]:
        """A tap only picks a card. The button that lays it is always there, so that no other moves."""
        playable = self.view.playable
        cards = [
            card_button(card, self._pick(card), picked=card in self.picked, enabled=card in playable)
            for card in self.view.hand
        ]
        chosen = next((card for card in self.picked if card in playable), None)
        name = either(button_label(chosen), show_cards([chosen])) if chosen else "a card"
        tap = taps.PlayCard(*self.move, chosen or playable[0])
        return (*in_rows(cards, 4), (Button(f"Lay {name}", tap, Style.GO, enabled=chosen is not None),))

    def _queue(self) -> tuple[Row, ...]:
        """Once a card is queued the hand is disabled, so that no stray tap changes it."""
        cards = [
            card_button(card, taps.QueueCard(*self.move, card), enabled=self.queued is None)
            for card in self.view.hand
        ]
        rows = in_rows(cards, 4)
        if self.queued is None:
            return rows
        queued = either(button_label(self.queued), show_cards([self.queued]))
        return (*rows, (Button(f"Unqueue {queued}", taps.UnqueueCard(*self.move)),))

    def _totals(self) -> tuple[Row, ...]:
        """The buttons for a claim or a call. They are the same whatever the hand is worth."""
        deal, turn = self.scene.view.deal, partial(taps.TurnKeypad, *self.move)
        if self.scene.view.phase is Phase.CLAIM:
            return keypad(0, self.keys_from or 0, partial(taps.ClaimPoints, *self.move), turn)
        if self.keys_from is None:
            return ((self._agree(), Button("Muggins!", turn(0), Style.CHOSEN)),)
        lowest = deal.every(Claimed)[-1].points + 1
        return keypad(lowest, self.keys_from, partial(taps.CallPoints, *self.move), turn)

    def _agree(self) -> Button:
        return Button("Agree", taps.CallPoints(*self.move, None), Style.GO)


def seat_rows(moves: tuple[Row, ...], passing: Row, usual: Row, most: int = MOST_ROWS) -> tuple[Row, ...]:
    """Buttons that come and go are last, so that none slides under a thumb."""
    if len(moves) + 2 > most:
        return (*moves, (*usual, *passing))
    return some_rows(*moves, usual, passing)
