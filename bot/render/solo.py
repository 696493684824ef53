"""Solitaire and squares."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.buttons import solo as taps
from bot.model.game import IllegalSoloMove, SoloRefusal
from bot.model.player import Player
from bot.render.controls import choosing_rows
from bot.render.game.voice import call_hand, celebrate
from bot.render.names import told_apart
from bot.render.parts import either, emoji_or, ornament
from bot.render.refusal import word, word_each
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, spoken_as
from bot.render.words import as_text, card_label, card_name, counted, sentence, show_cards, with_starter
from engine.cards import Card, Cards
from engine.scoring import Count, count_hand
from engine.solo.solitaire import DEALS, Counted
from engine.solo.squares import SIDE, SQUARES
from engine.solo.views import SolitaireView, SoloView, SquaresView


def solo_screen(
    solo_id: int, view: SoloView, best: int | None, picked: Cards = (), *, may_share: bool = True
) -> Screen:
    """`best` is the player's best before this game."""
    text = lines(f"**{title(view)}**", *story(view))
    if view.over:
        share = Button("Share", taps.ShareSolo(solo_id), Style.CHOSEN)
        again = Button("Play again", taps.NewSolo(solo_id), Style.GO)
        result = lines(f"## {verdict(view)}", _against_best(view.score, best))
        row = (again, share) if may_share else (again,)
        return spoken_as(Screen(text, box=result, rows=(row,)), result, text)
    give_up = Button("Give up", taps.GiveUpSolo(solo_id))
    standing = f"**{view.score}** so far · {view.target} wins" + (f" · your best {best}" if best else "")
    if isinstance(view, SquaresView):
        asking, rows = f"### Place {show_cards([view.card])}", _squares(solo_id, view)
    else:
        asking = "**Pick two for your crib**"
        moves = partial(taps.PickInSolo, solo_id), partial(taps.ThrowInSolo, solo_id, view.prompt)
        rows = choosing_rows(view.hand, picked, "Throw to your crib", moves)
    drawn = Screen(text, box=lines(standing, asking), rows=(*rows, (give_up,)))
    return spoken_as(drawn, *_aloud(view, best))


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
    standing = f"You have {view.score} so far, and it takes {view.target} to win."
    yield f"{standing} Your best is {best}." if best else standing
    yield from story(view)
    yield title(view)


def _squares(solo_id: int, view: SquaresView) -> tuple[Row, ...]:
    def button(at: int, card: Card | None) -> Button:
        # A button is as wide as its label, so each has one full-width character, and the columns line up.
        label = either("・" if card else "＋", _square_name(at))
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
        name, progress = "Cribbage Squares", f"card {view.prompt + 1} of {len(SQUARES)}"
    else:
        name, progress = "Cribbage solitaire", f"deal {view.prompt + 1} of {DEALS}"
    return name if view.over else f"{name} · {progress}"


def story(view: SoloView) -> Iterator[str]:
    if isinstance(view, SolitaireView):
        yield from _last_deal(view)
    elif view.prompt:
        yield either(lines(*_grid(view)), lines(*_spoken_grid(view)))
    else:
        yield "Place 16 cards. The 17th is the starter, and each row and column counts as a hand."


def _grid(view: SquaresView) -> Iterator[str]:
    points = view.points
    for row, total in zip(view.rows, points, strict=False):
        yield f"{' '.join(_square(card) for card in row)}  **{total}**"
    yield f"Columns: {' · '.join(f'**{total}**' for total in points[SIDE:])}"
    if view.over:
        yield f"Starter {show_cards([view.card])}" + (": two for his heels **+2**" if view.heels else "")


def _square(card: Card | None) -> str:
    # As text, all are three characters wide, as `10♣` is.
    if card is None:
        return emoji_or("⬛", "`...`")
    return emoji_or(card, f"`{card_label(card):.>3}`")


def _last_deal(view: SolitaireView) -> Iterator[str]:
    if not view.prompt:
        yield "Six deals and no pegging. Your hand and crib both count, and two unseen cards are in the crib."
        return
    yield from _deal(view.deals[-1])
    if view.over:
        yield from _counted("The last four", view.hand, None, count_hand(view.hand, None))


def _deal(deal: Counted) -> Iterator[str]:
    if deal.heels:
        yield "Two for his heels **+2**"
    yield from _counted("Hand", deal.hand, deal.starter, deal.hand_count)
    yield from _counted("Crib", deal.crib, deal.starter, deal.crib_count)


def _counted(name: str, cards: Cards, starter: Card | None, count: Count) -> Iterator[str]:
    yield f"**{name}: {count.total}**"
    yield sentence(with_starter(cards, starter))
    yield f"{sentence(call_hand(count))}."
    if starter and (cheer := celebrate((*cards, starter), count)):
        yield cheer


def verdict(view: SoloView) -> str:
    short = view.target - view.score
    return f"{ornament('🏆')}{view.score}: a win!" if short <= 0 else f"{view.score}: {short} short of a win"


def shared(player: Player, view: SoloView, best: int | None) -> Screen:
    won = ", a win" if view.score >= view.target else ""
    record = " ⭐ A personal best!" if best is not None and view.score > best else ""
    if isinstance(view, SquaresView):
        detail = lines(*_grid(view))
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
        heels = " You scored 2 for his heels." if view.heels else ""
        yield f"The starter is {show_cards([view.card])}.{heels}"
    hands = [*view.rows, *zip(*view.rows, strict=True)]
    for at, (hand, points) in enumerate(zip(hands, view.points, strict=True)):
        yield f"{'Row' if at < SIDE else 'Column'} {at % SIDE + 1}{_holding(hand, points)}."


def _holding(hand: Sequence[Card | None], points: int) -> str:
    if not any(hand):
        return " is empty"
    return f", {counted(points, 'point')}: {', '.join(card_name(card) if card else 'empty' for card in hand)}"
