"""What a panel says of a card that is queued, or that will play itself."""

from bot.model.game import QueueRefusal
from bot.model.pace import Pace
from bot.render.game.voice import Voice
from bot.render.refusal import word_each
from bot.render.words import show_cards
from engine.pegging import LIMIT
from engine.queueing import CardQueue, Outscored, TooHigh, has_play_ahead, why_held
from engine.views import SeatView


def queue_line(voice: Voice, view: SeatView, queue: CardQueue) -> str | None:
    """While the seat waits, what will happen at its turn. At its turn, why it is asked after all."""
    scene = voice.scene
    if scene.setup.terms.pace is Pace.LIVE or not has_play_ahead(view):
        return None
    if view.to_move:
        return _why_asked(view, queue)
    if len(view.hand) == 1:
        if_it_fits = ", if it fits" if view.table.rules.one_count else ""
        return f"Your last card plays itself{if_it_fits}."
    if queue.card:
        return (
            f"You have queued {show_cards([queue.card])}. "
            "I'll lay it at your turn, unless it doesn't fit or another card scores more."
        )
    return (
        "**Tap your next card to queue it**, in secret, and save a visit." if scene.may_queue(view) else None
    )


def _why_asked(view: SeatView, queue: CardQueue) -> str | None:
    if queue.card is None:
        return None
    queued = f"You queued {show_cards([queue.card])}"
    match why_held(view, queue.card):
        case TooHigh(count):
            return f"{queued}, but it would make {count}, past {LIMIT}."
        case Outscored(by, points):
            return f"{queued}, but {show_cards([by])} would score more: {points} points."
    return None


word_each(
    {
        QueueRefusal.NOT_AT_THIS_PACE: "Cards are queued only in a slower game with other people.",
        QueueRefusal.NOT_TO_LAY: "That card is no longer yours to lay, so nothing has been queued.",
    }
)
