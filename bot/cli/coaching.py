"""The coach, on the command line."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.analysis import load_game
from bot.cli.options import Json
from bot.render.coach.advice import NO_SUITS, do, throws_table, why_throw
from bot.render.coach.reasons import figures, reason
from bot.render.coach.review import headline, summary
from bot.render.parts import drawn_form
from bot.render.words import card_label
from engine.cards import PACK, RANKS, Card, parse_cards
from engine.coach.advice import rank_throws
from engine.coach.marks import Grade
from engine.coach.review import Decision, Review, review_game, view_of
from engine.computer.option import Option
from engine.errors import CribbageError
from engine.game import Game
from engine.rules import SEAT_LETTERS

# They take the place of the emojis.
_CARDS = {card: card_label(card) for card in (*PACK, *(Card(rank, "") for rank in RANKS))}


def discard(
    cards: Annotated[list[str], typer.Argument(help="Six cards.")],
    dealer: Annotated[bool, typer.Option("--dealer", help="It is your crib.")] = False,
    pone: Annotated[bool, typer.Option("--pone", help="It is theirs.")] = False,
    scores: Annotated[
        tuple[int, int] | None, typer.Option(help="Yours and theirs, to rank by win chance.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rank the 15 throws, best first, by hand, crib and pegging together."""
    if dealer == pone:
        raise CribbageError("say whose crib it is, with one of --dealer and --pone")
    hand = parse_cards(" ".join(cards), suits_optional=True)
    options = rank_throws(hand, dealing=dealer, scores=scores)
    why = drawn_form(reason(why_throw(hand, options, dealing=dealer, scores=scores)), _CARDS)
    if as_json:
        listed = [
            _figures(option) | ({"win_chance": round(option.win_chance, 4)} if scores else {})
            for option in options
        ]
        print(json.dumps({"options": listed, "dealer": dealer, "suits": bool(hand[0].suit), "why": why}))
        return
    print(throws_table(options, win_chances=scores is not None))
    print(why)
    if not hand[0].suit:
        print(NO_SUITS)


def _figures(option: Option) -> dict[str, object]:
    parts = {"hand": option.hand, "crib": abs(option.crib), "pegging": option.pegging, "net": option.points}
    return {"throw": list(map(str, option.cards))} | {name: round(value, 3) for name, value in parts.items()}


def review(
    file: Annotated[Path, typer.Argument(help="A finished two-player game with six cards.")],
    as_json: Json = False,
) -> None:
    """Review a written game, for each player."""
    game = load_game(file)
    try:
        found = review_game(game)
    except CribbageError as error:
        raise CribbageError(f"{file}: {error}") from error
    if as_json:
        print(json.dumps({"players": [_player(game, found, seat) for seat in range(2)]}))
        return
    for seat in range(2):
        chances = " ".join(f"{each.best.win_chance:.0%}" for each in found.of(seat) if each.is_throw)
        said = [
            f"Seat {SEAT_LETTERS[seat]}",
            *summary(game.table_view(), found, seat, bold=""),
        ]
        if chances:
            said.append(f"Win chance at each throw: {chances}")
        for each in found.costliest(seat):
            said.append(f"{headline(each)}. Better to {do(each.best)}. {_why(game, each)}")
        print(drawn_form("\n  ".join(said), _CARDS))


def _why(game: Game, decision: Decision) -> str:
    why = decision.explained(view_of(game, decision))
    return drawn_form(f"{reason(why)} {figures(why)}", _CARDS)


def _player(game: Game, found: Review, seat: int) -> dict[str, object]:
    mistakes = [
        {
            "deal": each.deal,
            "chosen": list(map(str, each.chosen.cards)),
            "best": list(map(str, each.best.cards)),
            "cost": round(each.cost, 4),
            "points": round(each.mark.points, 2),
            "grade": each.mark.grade.name.lower(),
            "why": _why(game, each),
        }
        for each in found.costliest(seat)
    ]
    return {
        **found.account(seat)._asdict(),
        "throw_accuracy": found.accuracy(seat, throws=True),
        "pegging_accuracy": found.accuracy(seat, throws=False),
        "grades": {grade.name.lower(): found.grades(seat)[grade] for grade in Grade},
        "win_chances": [round(each.best.win_chance, 4) for each in found.of(seat)],
        "mistakes": mistakes,
    }
