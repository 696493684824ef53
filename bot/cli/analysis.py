"""Counting hands, ranking throws, and refereeing and reviewing written games."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Json, RulesName, rules_named
from bot.process.textfile import LINE_TOO_LONG, read_text, stdin_lines
from bot.render.coach.advice import NO_SUITS, do, taken_as, throws_table, why_throw
from bot.render.coach.reasons import figures, inferred, reason
from bot.render.coach.review import headline, summary
from bot.render.game.voice import call_hand, celebrate
from bot.render.parts import drawn_form
from bot.render.words import card_label, counted, sentence
from engine.cards import PACK, RANKS, Card, parse_cards, write_cards
from engine.coach.advice import rank_throws
from engine.coach.marks import Grade
from engine.coach.review import Decision, Review, review_game, view_of
from engine.computer.option import Option
from engine.errors import BadCards, CribbageError
from engine.events import Ending
from engine.game import Game
from engine.notation import read_game
from engine.rules import CRIB_SIZE, SEAT_LETTERS
from engine.scoring import count_hand
from engine.ten_cards import hand_to_count

# How each card is written, where Discord would show its emoji.
CARD_LABELS = {card: card_label(card) for card in (*PACK, *(Card(rank, "") for rank in RANKS))}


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
            with blaming(f"standard input, line {number}"):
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
    with blaming(str(path)):
        return read_game(read_text(path))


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
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except CribbageError as error:
        raise CribbageError(f"{place}: {error}") from error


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
    why = drawn_form(reason(why_throw(hand, options, dealing=dealer, scores=scores)), CARD_LABELS)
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
    file: Annotated[Path, typer.Argument(help="A finished written game.")],
    as_json: Json = False,
) -> None:
    """Review a written game, for each player."""
    game = load_game(file)
    with blaming(str(file)):
        found = review_game(game)
    if as_json:
        print(json.dumps({"players": [_player(game, found, seat) for seat in range(game.rules.seats)]}))
        return
    for seat in range(game.rules.seats):
        chances = " ".join(f"{each.best.win_chance:.0%}" for each in found.of(seat) if each.is_throw)
        said = [f"Seat {SEAT_LETTERS[seat]}", *summary(game.table_view(), found, seat, bold="")]
        if chances:
            said.append(f"Win chance at each throw: {chances}")
        for each in found.costliest(seat):
            why = each.explained(view_of(game, each))
            said.append(f"{headline(each)}. Better to {do(each.best)}. {reason(why)} {figures(why)}")
        print(drawn_form("\n  ".join(said), CARD_LABELS))


def _why(game: Game, decision: Decision) -> dict[str, str | None]:
    why = decision.explained(view_of(game, decision))
    said = {"why": reason(why), "inferred": inferred(why), "figures": figures(why)}
    return {key: words and drawn_form(words, CARD_LABELS) for key, words in said.items()}


def _player(game: Game, found: Review, seat: int) -> dict[str, object]:
    mistakes = [
        {
            "deal": each.deal,
            "chosen": list(map(str, each.chosen.cards)),
            "best": list(map(str, each.best.cards)),
            "cost": round(each.cost, 4),
            "points": round(each.mark.points, 2),
            "grade": each.mark.grade.name.lower(),
            **_why(game, each),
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
