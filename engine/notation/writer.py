"""Writing a game down."""

from collections.abc import Iterator

from engine import events as ev
from engine.cards import write_cards
from engine.game import Game
from engine.rules import SEAT_LETTERS
from engine.state import State, evolve
from engine.views import Phase


def write_game(game: Game) -> str:
    """The `.crib` text of a game. It holds every hand and the secret, so show it only afterwards."""
    sections = [_heading(game), *map(_deal, _deal_ends(game))]
    if game.result and game.result.how is not ev.Ending.WON:
        sections.append(iter([f"ended: {game.result.how} {SEAT_LETTERS[game.result.seat]}"]))
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _heading(game: Game) -> Iterator[str]:
    started = game.state.started
    yield f"rules: {game.rules.name}"
    if game.rules.muggins:
        yield "muggins: yes"
    yield f"dealer: {SEAT_LETTERS[started.dealer]}"
    if started.scores is not None:
        yield f"score: {' '.join(map(str, started.scores))}"
    if game.secret:
        yield f"secret: {game.secret.hex()}"


def _deal_ends(game: Game) -> Iterator[State]:
    """The state as each deal closed, or where the game stopped."""
    state = State.before_start(game.rules)
    for event in game.events:
        if isinstance(event, ev.Ended) and event.how is not ev.Ending.WON:
            break
        if isinstance(event, ev.Dealt) and state.deals:
            yield state
        state = evolve(state, event)
    if state.deals:
        yield state


def _deal(state: State) -> Iterator[str]:
    deal = state.deal
    for letter, kept, thrown in zip(SEAT_LETTERS, state.kept, state.thrown, strict=False):
        yield f"{letter}: {write_cards(sorted(kept))}" + (f" / {write_cards(thrown)}" if thrown else "")
    if from_pack := state.crib[: state.rules.crib_from_pack]:
        yield f"crib: {write_cards(from_pack)}"
    if deal.starter:
        yield f"starter: {deal.starter}"
    if plays := deal.every(ev.Played):
        yield f"play: {write_cards(played.card for played in plays)}"
    claims = ""
    for event in deal.log:
        if isinstance(event, ev.Claimed):
            claims += f" {event.points}"
        elif isinstance(event, ev.Called) and event.points is not None:
            claims += f">{event.points}"
    if claims:
        yield f"claims:{claims}" + (">?" if state.phase is Phase.CALL else "")
