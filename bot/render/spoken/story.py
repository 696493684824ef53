"""What has happened since a player last moved, in sentences. Every point that is scored has one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.render.game.voice import Voice, call_hand, celebrate, what_it_makes
from bot.render.words import listed, sentence, show_cards, with_starter
from engine import events as ev
from engine.cards import Cards, without
from engine.pegging import LIMIT, peg_cards
from engine.scoring import count_hand
from engine.views import Deal, Phase, SeatView

_SCORED_FOR = {
    ev.Reason.FOR_LAST: "last",
    ev.Reason.HEELS: "his heels",
    ev.Reason.GO: "the go",
    ev.Reason.LAST_CARD: "last card",
    ev.Reason.HAND: "the hand",
    ev.Reason.CRIB: "the crib",
    ev.Reason.MUGGINS: "muggins",
}


def since_last_move(voice: Voice, view: SeatView, unasked: Cards = ()) -> Iterator[str]:
    """It starts with the player's last move, so that one turn's message after another tells the whole game.

    The cards that were laid `unasked` had no message, so they do not count as moves.
    """
    *earlier, deal = view.table.deals
    if view.thrown:
        if (start := _last_move(deal, view.seat, unasked)) is None:
            yield f"You threw {show_cards(view.thrown)}."
        yield from told(voice, deal, start or 0)
    elif earlier:
        yield from told(voice, earlier[-1], _last_move(earlier[-1], view.seat, unasked) or 0)
        yield f"That ends deal {earlier[-1].number}."
    else:
        yield from voice.first_deal()


def holding(view: SeatView) -> Iterator[str]:
    """A card that cannot be played has no button, so the reason is given."""
    yield f"You hold {show_cards(view.hand)}."
    if view.playable and (too_high := without(view.hand, view.playable)):
        yield f"{sentence(show_cards(too_high))} would pass {LIMIT}, and cannot be played."


def _last_move(deal: Deal, seat: int, unasked: Cards) -> int | None:
    moves = (
        at
        for at, event in enumerate(deal.log)
        if isinstance(event, ev.Played | ev.Claimed | ev.Called)
        and event.seat == seat
        and not (isinstance(event, ev.Played) and event.card in unasked)
    )
    return max(moves, default=None)


def told(voice: Voice, deal: Deal, start: int = 0) -> Iterator[str]:
    """A deal, from this place in its log."""
    shows = [at for at, event in enumerate(deal.log) if isinstance(event, ev.Shown)]
    play, *hands = pairwise([0, *shows, len(deal.log)])
    yield from _play(voice, deal, start, play[1])
    for first, end in hands:
        if end > start:
            yield from _hand(voice, deal, first, start, end)


def pile_after(log: Sequence[ev.OpenEvent]) -> Cards:
    """The cards on the current count, once these events have happened."""
    pile: Cards = ()
    for event in log:
        if isinstance(event, ev.Played):
            pile += (event.card,)
        elif isinstance(event, ev.CountEnded):
            pile = ()
    return pile


def _play(voice: Voice, deal: Deal, start: int, end: int) -> Iterator[str]:
    for at, event in enumerate(deal.log[start:end], start):
        match event:
            case ev.Turned(card):
                yield f"The starter is {show_cards([card])}."
            case ev.Played(seat, card):
                yield f"{voice.name(seat)} played {show_cards([card])}."
            case ev.SaidGo(seat):
                yield f"{voice.name(seat)} could not play, and said go."
            case ev.Pegged(seat, points, ev.Reason.PLAY):
                pile = pile_after(deal.log[:at])
                yield f"{voice.name(seat)} scored {points} for {listed(what_it_makes(peg_cards(pile)))}."
            case ev.Pegged():
                yield _scored(voice, event)
            case ev.CountEnded() if at + 1 < end or end == len(deal.log):
                yield "The count starts again."


def _hand(voice: Voice, deal: Deal, first: int, start: int, end: int) -> Iterator[str]:
    """Under muggins, the true count waits for the claim and the call."""
    view, shown = voice.scene.view, deal.log[first]
    assert isinstance(shown, ev.Shown)
    assert deal.starter is not None
    count = count_hand(shown.cards, deal.starter, crib=shown.crib)
    aloud = f"{sentence(call_hand(count))}." if count.total else "It is worth nothing."
    if first >= start:
        yield f"{voice.shown(shown)} is {with_starter(shown.cards, deal.starter)}."
    if not view.rules.muggins:
        yield aloud
    for event in deal.log[max(first + 1, start) : end]:
        yield _said_of_hand(voice, event, count.total)
    if view.rules.muggins:
        if deal is view.deal and end == len(deal.log) and view.phase in (Phase.CLAIM, Phase.CALL):
            return
        worth = f"{voice.shown(shown)} was worth {count.total}."
        yield f"{worth} {aloud}" if count.total else worth
    if cheer := celebrate((*shown.cards, deal.starter), count):
        yield cheer


def _said_of_hand(voice: Voice, event: ev.OpenEvent, worth: int) -> str:
    match event:
        case ev.Claimed(seat, points):
            over = ", which is too many" if points > worth else ""
            return f"{voice.name(seat)} claimed {points}{over}."
        case ev.Called(seat, None):
            return f"{voice.name(seat)} agreed."
        case ev.Called(seat, int(points)):
            over = ", which is too many, and scores nothing" if points > worth else ""
            return f"{voice.name(seat)} called muggins, making it {points}{over}."
    assert isinstance(event, ev.Pegged)
    return _scored(voice, event)


def _scored(voice: Voice, pegged: ev.Pegged) -> str:
    return f"{voice.name(pegged.seat)} scored {pegged.points} for {_SCORED_FOR[pegged.reason]}."
