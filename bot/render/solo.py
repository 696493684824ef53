"""Solitaire and squares."""

from collections.abc import Iterator
from functools import partial

from bot.buttons.solo import GiveUpSolo, NewSolo, PickInSolo, PlaceInSolo, ShareSolo, ThrowInSolo
from bot.model.solo import IllegalSoloMove, SoloRefusal
from bot.render.game.calls import call_hand, celebrate
from bot.render.picking import choosing_rows
from bot.render.refusal import explain
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines
from bot.render.words import Faces, as_text, button_label, sentence, show_cards, with_starter
from engine.cards import Card, Cards
from engine.scoring import Count, count_hand
from engine.solo import Solitaire, Solo, Squares
from engine.solo.solitaire import DEALS, Counted
from engine.solo.squares import SIDE, SQUARES


def solo_screen(solo_id: int, game: Solo, faces: Faces, best: int | None, picked: Cards = ()) -> Screen:
    """`best` is the player's best before this game."""
    prompt = len(game.moves)
    story = grid(game, faces) if isinstance(game, Squares) else last_deal(game, faces)
    text = lines(f"**{title(game)}**", *story)
    if game.over:
        share = Button("Share", ShareSolo(solo_id), Style.CHOSEN)
        again = Button("Play again", NewSolo(solo_id), Style.GO)
        return Screen(text, box=lines(*verdict(game, best)), rows=((again, share),))
    give_up = Button("Give up", GiveUpSolo(solo_id), Style.DANGER)
    standing = f"**{game.score}** so far · {game.TARGET} wins" + (f" · your best {best}" if best else "")
    rows: tuple[Row, ...]
    if isinstance(game, Squares):
        asking = f"### Place {show_cards([game.card], faces)}"
        placed = [card for row in game.rows for card in row]
        squares = [
            Button(
                button_label(card) if card else "＋", PlaceInSolo(solo_id, prompt, square), enabled=not card
            )
            for square, card in zip(SQUARES, placed, strict=True)
        ]
        rows = in_rows(squares, SIDE)
    else:
        asking = "**Pick two for your crib**"
        taps = partial(PickInSolo, solo_id), partial(ThrowInSolo, solo_id, prompt)
        rows = choosing_rows(game.hand, picked, faces, "Throw to your crib", taps)
    return Screen(text, box=lines(standing, asking), rows=(*rows, (give_up,)), lit=True)


def title(game: Solo) -> str:
    name, most, step = (
        ("Cribbage Squares", len(SQUARES), "card")
        if isinstance(game, Squares)
        else ("Cribbage solitaire", DEALS, "deal")
    )
    return name if game.over else f"{name} · {step} {len(game.moves) + 1} of {most}"


def grid(game: Squares, faces: Faces) -> Iterator[str]:
    if not game.moves:
        yield "Place 16 cards. The 17th is the starter, and each row and column counts as a hand."
        return
    points = game.points
    for row, total in zip(game.rows, points, strict=False):
        yield f"{' '.join(show_cards([card], faces) if card else '⬛' for card in row)}  **{total}**"
    yield f"Columns: {' · '.join(f'**{total}**' for total in points[SIDE:])}"
    if game.over:
        yield f"Starter {show_cards([game.card], faces)}" + (
            ": two for his heels **+2**" if game.heels else ""
        )


def last_deal(game: Solitaire, faces: Faces) -> Iterator[str]:
    if not game.moves:
        yield "Six deals and no pegging. Your hand and crib both count, and two unseen cards are in the crib."
        return
    yield from _deal(game.deals[-1], faces)
    if game.over:
        yield from _counted("The last four", game.hand, None, count_hand(game.hand, None), faces)


def _deal(deal: Counted, faces: Faces) -> Iterator[str]:
    if deal.heels:
        yield "Two for his heels **+2**"
    yield from _counted("Hand", deal.hand, deal.starter, deal.hand_count, faces)
    yield from _counted("Crib", deal.crib, deal.starter, deal.crib_count, faces)


def _counted(name: str, cards: Cards, starter: Card | None, count: Count, faces: Faces) -> Iterator[str]:
    yield f"**{name}: {count.total}**"
    yield with_starter(cards, starter, faces)
    yield f"{sentence(call_hand(count))}."
    if starter and (cheer := celebrate((*cards, starter), count)):
        yield cheer


def verdict(game: Solo, best: int | None) -> Iterator[str]:
    short = game.TARGET - game.score
    yield f"## 🏆 {game.score}: a win!" if short <= 0 else f"## {game.score}: {short} short of a win"
    if best is not None:
        yield "⭐ A new personal best!" if game.score > best else f"Your best is {best}."


def shared(name: str, game: Solo, faces: Faces, best: int | None) -> Screen:
    won = ", a win" if game.score >= game.TARGET else ""
    record = " ⭐ A personal best!" if best is not None and game.score > best else ""
    if isinstance(game, Squares):
        detail = lines(*grid(game, faces))
    else:
        totals = [*(deal.total for deal in game.deals), count_hand(game.hand, None).total]
        detail = " + ".join(map(str, totals))
    heading = f"**{as_text(name)}** scored **{game.score}** at {title(game)}{won}.{record}"
    return Screen(lines(heading, detail, f"-# Try it with `/cribbage {game.NAME}`"))


@explain.register
def _refused(refusal: SoloRefusal | IllegalSoloMove) -> str:
    match refusal:
        case SoloRefusal.GONE:
            return "That game is gone. Start another with `/cribbage solitaire` or `/cribbage squares`."
        case SoloRefusal.SHARED:
            return "A finished game can be shared once."
        case IllegalSoloMove(error):
            return f"You can't do that: {error}."
