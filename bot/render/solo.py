"""Solitaire and squares."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.buttons import solo as taps
from bot.model.game import IllegalSoloMove, SoloRefusal
from bot.model.player import Player
from bot.render.controls import choosing_rows
from bot.render.game.voice import call_hand, celebrate
from bot.render.names import told_apart
from bot.render.parts import either, ornament
from bot.render.pictures.show import ShownHand
from bot.render.pictures.solo import NextSquarePicture, ScoreBar, SolitairePicture, SquaresPicture
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Picture, Row, Screen, Style, in_rows, lines, spoken_as
from bot.render.words import (
    as_text,
    button_label,
    card_label,
    card_name,
    counted,
    listed,
    sentence,
    show_cards,
    with_starter,
)
from engine.cards import Card, Cards
from engine.scoring import Count, count_hand
from engine.solo.solitaire import DEALS
from engine.solo.squares import SIDE, SQUARES
from engine.solo.views import SolitaireView, SoloView, SquaresView


def solo_screen(
    solo_id: int, view: SoloView, best: int | None, picked: Cards = (), *, may_share: bool = True
) -> Screen:
    """`best` is the player's best before this game."""
    heading = f"**{title(view)}**"
    if view.over:
        share = Button("Share", taps.ShareSolo(solo_id))
        again = Button("Play again", taps.NewSolo(solo_id), Style.GO)
        result = lines(f"### {verdict(view)}", _against_best(view.score, best))
        row = (again, share) if may_share else (again,)
        drawn = Screen(lines(heading, *_news(view), result), _picture(view), rows=(row,), words_suffice=True)
        return spoken_as(drawn, result, heading, *story(view))
    if isinstance(view, SquaresView):
        asking, rows = f"**Tap a square for** {show_cards([view.card])}", _squares(solo_id, view)
    else:
        asking = "**Pick two for your crib**"
        moves = partial(taps.PickInSolo, solo_id), partial(taps.ThrowInSolo, solo_id, view.prompt)
        rows = choosing_rows(view.hand, picked, "Throw to your crib", moves)
    text = lines(heading, *_news(view), _standing(view, best), asking)
    give_up = Button("Give up", taps.GiveUpSolo(solo_id))
    drawn = Screen(text, _picture(view), rows=(*rows, (give_up,)), words_suffice=True)
    return spoken_as(drawn, *_aloud(view, best))


def _standing(view: SoloView, best: int | None) -> str:
    wanted, points = view.target - view.score, f"**{counted(view.score, 'point')}**"
    if not view.score:
        said = f"Score {view.target} points to win."
    elif wanted > 0:
        said = f"You have {points}, and need {wanted} more to win."
    else:
        said = f"You have {points}, which is already enough to win."
    return f"{said} Your best is {best}." if best else said


def _news(view: SoloView) -> Iterator[str]:
    """The story without its grid, which is the buttons, and at the end the picture."""
    if isinstance(view, SolitaireView) or not view.prompt:
        yield from story(view)
        return
    for name, points in (("rows", view.points[:SIDE]), ("columns", view.points[SIDE:])):
        yield f"The {name} score {listed(map(str, points))}."
    if view.over:
        yield _starter(view)
        yield f"-# Row by row: {' · '.join(show_cards(filter(None, row)) for row in view.rows)}"


def _picture(view: SoloView) -> Picture:
    ended = "A win" if view.score >= view.target else "Final score"
    bar = ScoreBar(ended if view.over else sentence(_progress(view)), view.score, view.target)
    if isinstance(view, SquaresView):
        if not view.over:
            return NextSquarePicture(bar, view.card)
        rows = tuple(tuple(filter(None, row)) for row in view.rows)
        return SquaresPicture(bar, rows, view.card, view.points)
    shown = tuple(
        (ShownHand(name, cards, count.total), starter) for name, cards, starter, count in _just_counted(view)
    )
    return SolitairePicture(bar, shown, () if view.over else view.hand)


def _against_best(points: int, best: int | None) -> str | None:
    if best is None:
        return None
    return f"{ornament('⭐')}A new personal best!" if points > best else f"Your best is {best}."


def _aloud(view: SoloView, best: int | None) -> Iterator[str]:
    if isinstance(view, SquaresView):
        yield f"**Place {show_cards([view.card])}.** Each empty square has a button."
    else:
        yield "**Pick two cards for your crib, then throw them.**"
        yield f"You hold {show_cards(view.hand)}."
    yield _standing(view, best)
    yield from story(view)
    yield title(view)


def _squares(solo_id: int, view: SquaresView) -> tuple[Row, ...]:
    """The buttons are the grid: one that is taken shows its card."""

    def button(at: int, card: Card | None) -> Button:
        tap = taps.PlaceInSolo(solo_id, view.prompt, SQUARES[at])
        if card:
            # Not disabled, which would make it too faint to read.
            return Button(either(button_label(card), ""), tap)
        # A button is as wide as its label, and a full-width plus is about as wide as a card's name.
        return Button(either("＋", _square_name(at)), tap, Style.CHOSEN)

    placed = (card for row in view.rows for card in row)
    return in_rows([button(at, card) for at, card in enumerate(placed)], SIDE)


def confirm_give_up(solo_id: int, view: SoloView) -> Screen:
    stay = Button("Keep playing", taps.KeepPlayingSolo(solo_id))
    leave = Button("Give up", taps.ConfirmGiveUpSolo(solo_id), Style.DANGER)
    text = lines(
        f"**Give up this game of {view.name}?**",
        f"You have {counted(view.score, 'point')}. The game will be deleted, and won't count.",
        f"-# To finish it later, just leave it: `/cribbage {view.name}` takes it up again.",
    )
    return Screen(text, rows=((stay, leave),))


def given_up(view: SoloView) -> Screen:
    again = Button("Play again", taps.StartSolo(view.name), Style.GO)
    return Screen("You gave up, and that game won't count.", rows=((again,),))


def title(view: SoloView) -> str:
    name = "Cribbage Squares" if isinstance(view, SquaresView) else "Cribbage solitaire"
    return name if view.over else f"{name} · {_progress(view)}"


def _progress(view: SoloView) -> str:
    if isinstance(view, SquaresView):
        return f"card {view.prompt + 1} of {len(SQUARES)}"
    return f"deal {view.prompt + 1} of {DEALS}"


def story(view: SoloView) -> Iterator[str]:
    """All of it, for a terminal or to be read aloud."""
    if isinstance(view, SolitaireView):
        yield from _last_deal(view)
    elif view.prompt:
        yield either(lines(*_grid(view)), lines(*_spoken_grid(view)))
    else:
        yield "Fill the grid, a card at a time. Each row and column is a hand, and the starter comes last."


def _grid(view: SquaresView) -> Iterator[str]:
    points = view.points
    for row, total in zip(view.rows, points, strict=False):
        yield f"{' '.join(_square(card) for card in row)}  **{total}**"
    yield f"Columns: {' · '.join(f'**{total}**' for total in points[SIDE:])}"
    if view.over:
        yield _starter(view)


def _starter(view: SquaresView) -> str:
    heels = ", which scores 2 for his heels" if view.heels else ""
    return f"The starter is {show_cards([view.card])}{heels}."


def _square(card: Card | None) -> str:
    # All are three characters wide, as `10♣` is.
    return f"`{card_label(card) if card else '':.>3}`"


def _last_deal(view: SolitaireView) -> Iterator[str]:
    if not view.prompt:
        yield "Six deals, and no pegging. Your hand scores, and so does your crib, with two unseen cards."
    elif view.deals[-1].heels:
        yield "The starter was a jack, which scores **2** for his heels."
    for name, cards, starter, count in _just_counted(view):
        held = sentence(with_starter(cards, starter))
        yield f"**{name}: {count.total}**" + either(f" {held}", f". {held}.")
        yield f"-# {sentence(call_hand(count))}."
        if starter and (cheer := celebrate((*cards, starter), count)):
            yield cheer


def _just_counted(view: SolitaireView) -> Iterator[tuple[str, Cards, Card | None, Count]]:
    """Each hand's name, cards, starter and count."""
    for deal in view.deals[-1:]:
        yield "Last hand", deal.hand, deal.starter, deal.hand_count
        yield "Last crib", deal.crib, deal.starter, deal.crib_count
    if view.over:
        yield "The last four", view.hand, None, count_hand(view.hand, None)


def verdict(view: SoloView) -> str:
    if view.score >= view.target:
        return f"{ornament('🏆')}You win, with {view.score} points!"
    return f"You scored {view.score}, and needed {view.target} to win."


def shared(player: Player, view: SoloView, best: int | None) -> Screen:
    won = ", and won" if view.score >= view.target else ""
    record = " ⭐ A personal best!" if best is not None and view.score > best else ""
    if isinstance(view, SquaresView):
        detail, picture = lines(*_news(view)), _picture(view)
    else:
        deals, last = listed(str(deal.total) for deal in view.deals), count_hand(view.hand, None).total
        detail, picture = f"The deals scored {deals}, and the last four cards {last}.", None
    heading = (
        f"**{as_text(told_apart([player])[player])}** scored **{view.score}** at {title(view)}{won}.{record}"
    )
    return Screen(lines(heading, detail, f"-# Try it with `/cribbage {view.name}`"), picture)


_REFUSALS = {
    SoloRefusal.GONE: "That game is gone. Start another with `/cribbage solitaire` or `/cribbage squares`.",
    SoloRefusal.FINISHED: "That game is finished, so there is nothing to give up. Its score stands.",
    SoloRefusal.SHARED: "A finished game can be shared once.",
    SoloRefusal.NOT_POSTED: "I couldn't post that for others to see, so it has not been shared.",
}
word_each(_REFUSALS)
word(IllegalSoloMove, lambda it: f"You can't do that: {it.error}.")


def _square_name(at: int) -> str:
    """`at` counts in reading order."""
    row, column = divmod(at, SIDE)
    return f"Row {row + 1}, column {column + 1}"


def _spoken_grid(view: SquaresView) -> Iterator[str]:
    """The columns are told as well as the rows, since a listener cannot look down them."""
    if view.over:
        yield _starter(view)
    hands = [*view.rows, *zip(*view.rows, strict=True)]
    for at, (hand, points) in enumerate(zip(hands, view.points, strict=True)):
        yield f"{'Row' if at < SIDE else 'Column'} {at % SIDE + 1}{_holding(hand, points)}."


def _holding(hand: Sequence[Card | None], points: int) -> str:
    if not any(hand):
        return " is empty"
    return f", {counted(points, 'point')}: {', '.join(card_name(card) if card else 'empty' for card in hand)}"
