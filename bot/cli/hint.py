"""What the computer would do in a written game, from the view of the seat whose turn it is."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.analysis import CARD_LABELS, blaming, load_game
from bot.cli.options import Json
from bot.render.coach.advice import only_choice
from bot.render.coach.reasons import chance, reason, signed
from bot.render.game.voice import call_hand
from bot.render.parts import drawn_form
from bot.render.words import listed, sentence, show_cards
from engine.actions import Claim
from engine.cards import Cards
from engine.coach.advice import is_forced
from engine.coach.marks import runner_up
from engine.coach.reasons import advise
from engine.computer import Level, club, finish
from engine.computer.counting import count_aloud
from engine.errors import CribbageError
from engine.events import Shown
from engine.game import Game
from engine.rules import SEAT_LETTERS
from engine.scoring import count_hand
from engine.views import Phase, SeatView

_NO_CHOICE = {
    Phase.OVER: "the game is over (`cribbage review` goes over a finished game)",
    Phase.DEAL: "nobody has a choice to make until the next deal is written",
    Phase.STARTER: "nobody has a choice to make until the starter is written",
}
# By whether it is a throw, and by `finish.sureness`.
_SEEN_TO_WIN = {
    (True, 2): "The cards kept count out on any starter.",
    (True, 1): "With the crib, the cards kept count out on any starter.",
    (False, 2): "It pegs out.",
    (False, 1): "The hand is then enough to count out, and no reply could peg out.",
}


def hint(
    file: Annotated[Path, typer.Argument(help="An unfinished written game.")],
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Whom to ask.")] = Level.EXPERT,
    seat: Annotated[str | None, typer.Option(help="A to D, when several are to throw.")] = None,
    as_json: Json = False,
) -> None:
    """Say what the computer would do for the seat whose turn it is, and why."""
    game = load_game(file)
    with blaming(str(file)):
        view = game.seat_view(_seat_to_move(game, seat))
    counting = view.table.phase in (Phase.CLAIM, Phase.CALL)
    advice, why, keys = _count(view) if counting else _choice(view, level)
    letter, why = SEAT_LETTERS[view.seat], drawn_form(why, CARD_LABELS)
    if as_json:
        print(json.dumps({"seat": letter, "why": why, "level": level, **keys}))
    else:
        print(f"Seat {letter}: {drawn_form(advice, CARD_LABELS)}.\n{why}")


def _seat_to_move(game: Game, typed: str | None) -> int:
    if game.state.phase in _NO_CHOICE:
        raise CribbageError(_NO_CHOICE[game.state.phase])
    seats, waiting = (
        list(SEAT_LETTERS[: game.rules.seats]),
        [SEAT_LETTERS[each] for each in game.state.waiting],
    )
    if typed is None and len(waiting) > 1:
        raise CribbageError(f"{listed(waiting)} are to throw: choose one with --seat")
    letter = waiting[0] if typed is None else typed.strip().upper()
    if letter not in seats:
        raise CribbageError(f"there is no seat {typed!r}: this game has {listed(seats)}")
    if letter not in waiting:
        raise CribbageError(f"it is not {letter}'s turn: the game is waiting for {listed(waiting)}")
    return seats.index(letter)


def _choice(view: SeatView, level: Level) -> tuple[str, str, dict[str, object]]:
    """The advice, the reason, and the keys that they add to the JSON."""
    from bot.cli.protocol import decided

    cards, win_chance = decided(level, view)
    advice = f"{'play' if view.playable else 'throw'} {show_cards(cards)}"
    keys: dict[str, object] = {"cards": list(map(str, cards))}
    if win_chance is not None:
        advice, keys["win_chance"] = f"{advice} (win chance {chance(win_chance)})", win_chance
    return advice, _why(view, level, cards), keys


def _why(view: SeatView, level: Level, cards: Cards) -> str:
    if is_forced(view):
        return only_choice(view)
    if level is Level.EXPERT:
        return reason(advise(view))
    if sure := finish.sureness(view, cards):
        return _SEEN_TO_WIN[not view.playable, sure]
    if level is Level.BEGINNER:
        sees = "No other card scores more" if view.playable else "No other keep is worth more before the cut"
        return f"{sees}, as far as the beginner can see."
    best, *others = found = club.options(view)
    other = runner_up(found) or others[0]
    nets = "With the likely reply, it nets" if view.playable else "On average, the hand and the crib net"
    return f"{nets} {signed(best.points)}, against {signed(other.points)} for {show_cards(other.cards)}."


def _count(view: SeatView) -> tuple[str, str, dict[str, object]]:
    """Under muggins. Every level gives the true count."""
    deal, action = view.table.deal, count_aloud(view)
    shown = deal.every(Shown)[-1]
    why = f"{sentence(call_hand(count_hand(shown.cards, deal.starter, crib=shown.crib)))}."
    verb = "claim" if isinstance(action, Claim) else "call"
    advice = "agree" if action.points is None else f"{verb} {action.points}"
    return advice, why, {"cards": [], verb: action.points}
