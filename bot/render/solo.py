"""Solitaire and squares."""

from collections.abc import Iterator
from functools import partial

from bot.buttons import solo as taps
from bot.model.player import Player
from bot.model.solo import IllegalSoloMove, SoloRefusal
from bot.render.controls import choosing_rows
from bot.render.game.calls import call_hand, celebrate
from bot.render.names import told_apart
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines
from bot.render.spoken import squares as spoken
from bot.render.words import IN_WORDS, Faces, as_text, card_label, sentence, show_cards, with_starter
from engine.cards import Card, Cards
from engine.scoring import Count, count_hand
from engine.solo.solitaire import DEALS, Counted
from engine.solo.squares import SIDE, SQUARES
from engine.solo.views import SolitaireView, SoloView, SquaresView


def solo_screen(solo_id: int, view: SoloView, faces: Faces, best: int | None, picked: Cards = ()) -> Screen:
    """`best` is the player's best before this game."""
    text = lines(f"**{title(view)}**", *story(view, faces))
    if view.over:
        share = Button("Share", taps.ShareSolo(solo_id), Style.CHOSEN)
        again = Button("Play again", taps.NewSolo(solo_id), Style.GO)
        record = "⭐ A new personal best!" if view.score > (best or 0) else f"Your best is {best}."
        result = lines(f"## {verdict(view)}", None if best is None else record)
        if faces is IN_WORDS:
            return Screen(lines(result, text), rows=((again, share),))
        return Screen(text, box=result, rows=((again, share),))
    give_up = Button("Give up", taps.GiveUpSolo(solo_id), Style.DANGER)
    standing = f"**{view.score}** so far · {view.target} wins" + (f" · your best {best}" if best else "")
    if isinstance(view, SquaresView):
        asking, rows = f"### Place {show_cards([view.card], faces)}", _squares(solo_id, view, faces)
    else:
        asking = "**Pick two for your crib**"
        moves = partial(taps.PickInSolo, solo_id), partial(taps.ThrowInSolo, solo_id, view.prompt)
        rows = choosing_rows(view.hand, picked, faces, "Throw to your crib", moves)
    if faces is IN_WORDS:
        return Screen(lines(*_aloud(view, best)), rows=(*rows, (give_up,)))
    return Screen(text, box=lines(standing, asking), rows=(*rows, (give_up,)), lit=True)


def _aloud(view: SoloView, best: int | None) -> Iterator[str]:
    if isinstance(view, SquaresView):
        yield f"**Place {show_cards([view.card], IN_WORDS)}.** Each empty square has a button."
    else:
        yield "**Pick two cards for your crib, then throw them.**"
        yield f"You hold {show_cards(view.hand, IN_WORDS)}."
    yield (
        f"You have {view.score} so far, and it takes {view.target} to win."
        + f" Your best is {best}." * bool(best)
    )
    yield from story(view, IN_WORDS)
    yield title(view)


def _squares(solo_id: int, view: SquaresView, faces: Faces) -> tuple[Row, ...]:
    def button(at: int, card: Card | None) -> Button:
        # A button is as wide as its label, so each has one full-width character, and the columns line up.
        label = spoken.square_name(at) if faces is IN_WORDS else "・" if card else "＋"
        return Button(label, taps.PlaceInSolo(solo_id, view.prompt, SQUARES[at]), enabled=not card)

    placed = (card for row in view.rows for card in row)
    return in_rows([button(at, card) for at, card in enumerate(placed)], SIDE)


def confirm_give_up(solo_id: int, view: SoloView) -> Screen:
    stay = Button("Keep playing", taps.KeepPlayingSolo(solo_id))
    leave = Button("Give up", taps.ConfirmGiveUpSolo(solo_id), Style.DANGER)
    text = lines(
        f"**Give up this game of {view.name}?**",
        f"You have {view.score} so far. It will be deleted, and won't count as a win or a loss.",
        f"-# To finish it later, just leave it: `/cribbage {view.name}` takes it up again.",
    )
    return Screen(text, rows=((stay, leave),))


def given_up(view: SoloView) -> Screen:
    again = Button("Play again", taps.StartSolo(view.name), Style.GO)
    return Screen("You gave up, and that game won't count.", rows=((again,),))


def title(view: SoloView) -> str:
    if isinstance(view, SquaresView):
        return "Cribbage Squares" + f" · card {view.prompt + 1} of {len(SQUARES)}" * (not view.over)
    return "Cribbage solitaire" + f" · deal {view.prompt + 1} of {DEALS}" * (not view.over)


def story(view: SoloView, faces: Faces) -> Iterator[str]:
    return _grid(view, faces) if isinstance(view, SquaresView) else _last_deal(view, faces)


def _grid(view: SquaresView, faces: Faces) -> Iterator[str]:
    if not view.prompt:
        yield "Place 16 cards. The 17th is the starter, and each row and column counts as a hand."
        return
    if faces is IN_WORDS:
        yield from spoken.grid(view)
        return
    points = view.points
    for row, total in zip(view.rows, points, strict=False):
        yield f"{' '.join(_square(card, faces) for card in row)}  **{total}**"
    yield f"Columns: {' · '.join(f'**{total}**' for total in points[SIDE:])}"
    if view.over:
        yield f"Starter {show_cards([view.card], faces)}" + (
            ": two for his heels **+2**" if view.heels else ""
        )


def _square(card: Card | None, faces: Faces) -> str:
    if faces:
        return faces[card] if card else "⬛"
    # All three characters wide, as `10♣` is.
    return f"`{card_label(card) if card else '':.>3}`"


def _last_deal(view: SolitaireView, faces: Faces) -> Iterator[str]:
    if not view.prompt:
        yield "Six deals and no pegging. Your hand and crib both count, and two unseen cards are in the crib."
        return
    yield from _deal(view.deals[-1], faces)
    if view.over:
        yield from _counted("The last four", view.hand, None, count_hand(view.hand, None), faces)


def _deal(deal: Counted, faces: Faces) -> Iterator[str]:
    if deal.heels:
        yield "Two for his heels **+2**"
    yield from _counted("Hand", deal.hand, deal.starter, deal.hand_count, faces)
    yield from _counted("Crib", deal.crib, deal.starter, deal.crib_count, faces)


def _counted(name: str, cards: Cards, starter: Card | None, count: Count, faces: Faces) -> Iterator[str]:
    yield f"**{name}: {count.total}**"
    yield sentence(with_starter(cards, starter, faces))
    yield f"{sentence(call_hand(count))}."
    if starter and (cheer := celebrate((*cards, starter), count)):
        yield cheer


def verdict(view: SoloView) -> str:
    short = view.target - view.score
    return f"🏆 {view.score}: a win!" if short <= 0 else f"{view.score}: {short} short of a win"


def shared(player: Player, view: SoloView, faces: Faces, best: int | None) -> Screen:
    won = ", a win" if view.score >= view.target else ""
    record = " ⭐ A personal best!" if best is not None and view.score > best else ""
    if isinstance(view, SquaresView):
        detail = lines(*_grid(view, faces))
    else:
        totals = [*(deal.total for deal in view.deals), count_hand(view.hand, None).total]
        detail = " + ".join(map(str, totals))
    heading = (
        f"**{as_text(told_apart([player])[player])}** scored **{view.score}** at {title(view)}{won}.{record}"
    )
    return Screen(lines(heading, detail, f"-# Try it with `/cribbage {view.name}`"))


_REFUSALS = {
    SoloRefusal.GONE: "That game is gone. Start another with `/cribbage solitaire` or `/cribbage squares`.",
    SoloRefusal.FINISHED: "That game is finished, so there is nothing to give up. Its score stands.",
    SoloRefusal.SHARED: "A finished game can be shared once.",
}
word_each(_REFUSALS)
word(IllegalSoloMove, lambda it: f"You can't do that: {it.error}.")
