"""Counting hands and refereeing written games."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Json, RulesName, rules_named
from bot.process.textfile import LINE_TOO_LONG, read_text, stdin_lines
from bot.render.coach.advice import NO_SUITS, taken_as
from bot.render.game.calls import call_hand, celebrate
from bot.render.parts import drawn_form
from bot.render.words import counted, sentence
from engine.cards import write_cards
from engine.errors import BadCards, BadNotation, CribbageError
from engine.events import Ending
from engine.game import Game
from engine.notation import read_game
from engine.rules import CRIB_SIZE, SEAT_LETTERS
from engine.scoring import count_hand
from engine.ten_cards import hand_to_count


def count(
    cards: Annotated[list[str] | None, typer.Argument(help="The hand, then the starter.")] = None,
    crib: Annotated[bool, typer.Option("--crib", help="Count it as a crib.")] = False,
    rules: RulesName = "standard",
    no_starter: Annotated[bool, typer.Option("--no-starter", help="As in solitaire's last hand.")] = False,
    as_json: Json = False,
) -> None:
    """Count a hand. With no cards, count one hand a line from standard input."""
    kept = rules_named(rules).kept
    size = CRIB_SIZE if crib else kept
    if cards:
        print(_count(" ".join(cards), size, crib, no_starter, as_json))
        return
    for number, line in stdin_lines():
        if line is None:
            raise CribbageError(f"standard input, line {number}: {LINE_TOO_LONG}")
        if hand := line.partition("#")[0].strip():
            with _blaming(f"standard input, line {number}"):
                print(_count(hand, size, crib, no_starter, as_json), flush=True)


def _count(typed: str, size: int, crib: bool, no_starter: bool, as_json: bool) -> str:
    cards, stand_ins = hand_to_count(typed, has_starter=not no_starter)
    if no_starter and len(cards) != size:
        raise BadCards(f"expected {size} cards, but got {counted(len(cards), 'card')}")
    if not no_starter and len(cards) != size + 1:
        hint = (
            " (the five-card game's hand needs --rules five-card)" if len(cards) == size and not crib else ""
        )
        raise BadCards(f"expected {size} cards and a starter, but got {counted(len(cards), 'card')}{hint}")
    hand, starter = cards[:size], None if no_starter else cards[size]
    points = count_hand(hand, starter, crib=crib)
    if as_json:
        kinds = {
            kind: getattr(points, kind) for kind in ("total", "fifteens", "pairs", "runs", "flush", "nobs")
        }
        given = {"hand": list(map(str, hand)), "starter": starter and str(starter), "crib": crib}
        answer = {**kinds, **given, "suits": bool(hand[0].suit), "call": call_hand(points)}
        if stand_ins:
            answer["x"] = list(map(str, stand_ins))
        return json.dumps(answer)
    notes = [f"{sentence(call_hand(points))}.", celebrate(cards, points)]
    if not hand[0].suit:
        notes.append(NO_SUITS)
    notes.append(taken_as(stand_ins))
    shown = write_cards(hand) + (f" + {starter}" if starter else "")
    return f"{shown}: {points.total}. {drawn_form(' '.join(filter(None, notes)))}"


def replay(
    files: Annotated[list[Path], typer.Argument(help="Written games.")], as_json: Json = False
) -> None:
    """Referee written games, and give each one's result."""
    for path in files:
        game = load_game(path)
        print(json.dumps({**_outcome(game), "file": str(path)}) if as_json else f"{path}: {_summary(game)}")


def load_game(path: Path) -> Game:
    try:
        return read_game(read_text(path))
    except BadNotation as error:
        raise CribbageError(f"{path}: {error}") from error


def _outcome(game: Game) -> dict[str, object]:
    result = game.result
    return {
        "score": game.state.scores,
        "winner": result and result.winner,
        "skunked": result.skunked if result else [0] * game.rules.sides,
        "ended": result and result.how,
        "spread": result and result.spread,
        "rules": game.rules.name,
        "deals": len(game.state.deals),
        "shuffle_checked": game.secret is not None,
    }


def _summary(game: Game) -> str:
    rules, result = game.rules, game.result
    names = ["+".join(SEAT_LETTERS[side : rules.seats : rules.sides]) for side in range(rules.sides)]
    parts = [", ".join(f"{name} {score}" for name, score in zip(names, game.state.scores, strict=True))]
    if result is None:
        parts.append("Unfinished")
    else:
        if result.how in (Ending.RESIGNED, Ending.FORFEITED):
            parts.append(f"{' and '.join(SEAT_LETTERS[seat] for seat in result.seats)} {result.how}")
        parts.append("No winner" if result.winner is None else f"{names[result.winner]} wins")
        skunks = zip(names, result.skunked, strict=True)
        parts += [f"{name} is {'double ' if skunk > 1 else ''}skunked" for name, skunk in skunks if skunk]
    if game.secret:
        parts.append("Every pack matches the secret")
    return ". ".join(parts) + "."


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except CribbageError as error:
        raise CribbageError(f"{place}: {error}") from error
