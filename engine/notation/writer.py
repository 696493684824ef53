"""Writing a game down."""

from collections.abc import Iterator, Sequence

from engine import events as ev
from engine.cards import without, write_cards
from engine.game import Game
from engine.rules import SEAT_LETTERS, Rules


def write_game(game: Game) -> str:
    """The `.crib` text of a game. It holds every hand and the secret, so show it only afterwards."""
    return write_events(game.rules, game.events, game.secret)


def write_events(rules: Rules, events: Sequence[ev.Event], secret: bytes | None) -> str:
    """Like `write_game`, but from stored events, which is far quicker than restoring a `Game` first."""
    started = next((event for event in events if isinstance(event, ev.Started)), ev.Started(0))
    sections = [_heading(rules, started, secret), *(_deal(*deal) for deal in _deals(events))]
    for event in events[-1:]:
        if isinstance(event, ev.Ended) and event.how is not ev.Ending.WON:
            letters = " ".join(SEAT_LETTERS[seat] for seat in (event.seat, *event.others))
            sections.append(iter([f"ended: {event.how} {letters}"]))
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _heading(rules: Rules, started: ev.Started, secret: bytes | None) -> Iterator[str]:
    yield f"rules: {rules.name}"
    if rules.muggins:
        yield "muggins: yes"
    yield f"dealer: {SEAT_LETTERS[started.dealer]}"
    if started.scores is not None:
        yield f"score: {' '.join(map(str, started.scores))}"
    if secret:
        yield f"secret: {secret.hex()}"


def _deals(events: Sequence[ev.Event]) -> list[tuple[ev.Dealt, list[ev.Event]]]:
    deals: list[tuple[ev.Dealt, list[ev.Event]]] = []
    for event in events:
        if isinstance(event, ev.Dealt):
            deals.append((event, []))
        elif deals:
            deals[-1][1].append(event)
    return deals


def _deal(dealt: ev.Dealt, events: list[ev.Event]) -> Iterator[str]:
    throws = {event.seat: event.cards for event in events if isinstance(event, ev.Threw)}
    for seat, hand in enumerate(dealt.hands):
        thrown = throws.get(seat, ())
        kept = write_cards(sorted(without(hand, thrown)))
        yield f"{SEAT_LETTERS[seat]}: {kept}" + (f" / {write_cards(thrown)}" if thrown else "")
    if dealt.crib:
        yield f"crib: {write_cards(dealt.crib)}"
    yield from (f"starter: {event.card}" for event in events if isinstance(event, ev.Turned))
    if plays := [event.card for event in events if isinstance(event, ev.Played)]:
        yield f"play: {write_cards(plays)}"
    claims, unanswered = "", False
    for event in events:
        match event:
            case ev.Claimed(_, points):
                claims, unanswered = f"{claims} {points}", True
            case ev.Called(_, points) if points is not None:
                claims += f">{points}"
            case ev.Shown() | ev.DealEnded() | ev.Ended(ev.Ending.WON):
                unanswered = False
    if claims:
        yield f"claims:{claims}>?" if unanswered else f"claims:{claims}"
