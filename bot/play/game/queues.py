"""Laying the cards that nobody need be asked for."""

from collections.abc import Mapping
from dataclasses import replace

from bot.model.pace import Pace
from bot.store.game.games import GameRecord
from engine.actions import Play
from engine.queueing import CardQueue, has_play_ahead, unasked_card
from engine.views import Phase


def with_queue(record: GameRecord, seat: int, queue: CardQueue) -> GameRecord:
    return replace(record, queues=_in_use({**record.queues, seat: queue}))


def play_ahead(record: GameRecord) -> GameRecord:
    """Lay queued and last cards until someone has a choice to make, and forget those that missed the play."""
    if record.setup.terms.pace is Pace.LIVE:
        return record
    game, queues = record.game, dict(record.queues)
    while game.state.phase is Phase.PLAY and (seat := game.state.waiting[0]) in record.setup.people.values():
        queue = queues.get(seat, CardQueue())
        if (card := unasked_card(game.seat_view(seat), queue.card)) is None:
            break
        game, queues[seat] = game.after(seat, Play(card)), CardQueue(laid=(*queue.laid, card))
    for seat, queue in queues.items():
        if queue.card and not has_play_ahead(game.seat_view(seat)):
            queues[seat] = replace(queue, card=None)
    return replace(record, game=game, queues=_in_use(queues))


def _in_use(queues: Mapping[int, CardQueue]) -> dict[int, CardQueue]:
    return {seat: queue for seat, queue in queues.items() if queue != CardQueue()}
