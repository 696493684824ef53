"""Show me: which cards make each fifteen, pair and run of a count."""

from collections.abc import Iterator
from itertools import groupby

from bot.buttons import coach as taps
from bot.model.scene import Scene
from bot.render.game.pictures import counted_hands
from bot.render.game.voice import Voice
from bot.render.parts import either, only_spoken
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines
from bot.render.words import SUIT_NAMES, listed, sentence, show_cards, spelled, with_starter
from engine.cards import Card, Cards, without
from engine.coach.marks import Mark
from engine.events import Shown
from engine.scoring import Combination, CombinationKind, combinations_in, count_hand, flush_points
from engine.views import Deal

_LABEL = "Show me"
# A screen reader runs one line into the next, unless it ends in a full stop.
_PAUSE = only_spoken(".")


def show_me_cards(hand: Cards, starter: Card, *, crib: bool = False) -> Button:
    return Button(_LABEL, taps.ShowMeCards.of(hand, starter, crib=crib))


def show_me_kept(hand: Cards, mark: Mark) -> Row:
    """For a throw that was missed."""
    if mark.sound or not mark.is_throw:
        return ()
    return (
        Button(_LABEL, taps.ShowMeKept(without(hand, mark.best.cards), without(hand, mark.chosen.cards))),
    )


def show_me_deal(scene: Scene, deal: Deal) -> Row:
    """Offered only once the show is over, since it may not explain a hand that is still to be claimed."""
    over = deal.every(Shown) and counted_hands(scene.view, deal) == deal.every(Shown)
    return (Button(_LABEL, taps.ShowMeDeal(scene.id, deal.number)),) if over else ()


def show_me_latest(scene: Scene) -> Row:
    """For a message that goes on with the game. A show is offered until the next starter is turned."""
    *earlier, deal = scene.view.deals
    return show_me_deal(scene, earlier[-1] if earlier and deal.starter is None else deal)


def cards_screen(hand: Cards, starter: Card, *, crib: bool) -> Screen:
    return Screen(box=lines(*taken_apart("This crib" if crib else "This hand", hand, starter, crib=crib)))


def kept_screen(best: Cards, tried: Cards) -> Screen:
    hands = {"The best keep": best, "Yours": tried}
    parts = (lines(*taken_apart(name, hand, None, crib=False)) for name, hand in hands.items())
    return Screen("-# Before the cut, and leaving the crib and the play aside", box=lines(*parts))


def deal_screen(scene: Scene, deal: Deal, place: int, seat: int | None) -> Screen:
    """One hand of a show, with a button for each of the others. `seat` is the reader's, if they have one."""
    assert deal.starter is not None
    voice, hands = Voice(scene, seat), counted_hands(scene.view, deal)

    def button(at: int, shown: Shown) -> Button:
        whose = "Your" if shown.seat == seat else f"{voice.label(shown.seat)}'s"
        tap, here = taps.ShowMeHand(scene.id, deal.number, at), at == place
        style = Style.CHOSEN if here else Style.PLAIN
        return Button(f"{whose} {'crib' if shown.crib else 'hand'}", tap, style, enabled=not here)

    shown = hands[place]
    return Screen(
        f"-# The show of deal {deal.number}, in game {scene.id}",
        box=lines(*taken_apart(voice.shown(shown), shown.cards, deal.starter, crib=shown.crib)),
        rows=in_rows([button(at, each) for at, each in enumerate(hands)], 3),
    )


def taken_apart(name: str, hand: Cards, starter: Card | None, *, crib: bool) -> Iterator[str]:
    """A hand's worth, and then a line for each thing that scores in it."""
    total = count_hand(hand, starter, crib=crib).total
    yield f"### {name} is worth {total}{_PAUSE}"
    yield sentence(with_starter(hand, starter)) + _PAUSE
    parts = []
    for alike in _by_kind(combinations_in(hand, starter, crib=crib)):
        parts.append(sum(each.points for each in alike))
        apiece = f", at {alike[0].points} each" if len(alike) > 1 else ""
        yield f"**{sentence(_named(alike))}{apiece}: {parts[-1]}**{_PAUSE}"
        yield from (_line(each) + _PAUSE for each in alike)
    if not total:
        rest = " or run" if not hand[0].suit else ", run, flush or nobs" if starter else ", run or flush"
        yield f"It has no fifteen, pair{rest}."
    if len(parts) > 1:
        added = either(" + ", " plus ").join(map(str, parts))
        yield f"In all, {added} {either('=', 'makes')} **{total}**{_PAUSE}"
    if crib and flush_points(hand, starter) and not flush_points(hand, starter, crib=True):
        yield "In a crib, a flush needs the starter to match too."
    if not hand[0].suit:
        yield "With no suits, flush and nobs were not counted."


def what_scores(hand: Cards) -> str:
    """`two fifteens and a run of three`, for a hand that has something before the starter."""
    return listed(map(_named, _by_kind(combinations_in(hand, None))))


def _by_kind(found: list[Combination]) -> list[list[Combination]]:
    return [list(alike) for _, alike in groupby(found, lambda each: each.kind)]


def _named(alike: list[Combination]) -> str:
    kind, cards, _ = alike[0]
    match kind:
        case CombinationKind.FLUSH:
            return f"a flush of {spelled(len(cards))} {SUIT_NAMES[cards[0].suit]}"
        case CombinationKind.NOBS:
            return "his nobs"
    name = kind.name.lower()
    length = f" of {spelled(len(cards))}" if kind is CombinationKind.RUN else ""
    if len(alike) == 1:
        return f"a {name}{length}"
    return f"{spelled(len(alike))} {name}s{length}"


def _line(combination: Combination) -> str:
    cards = sentence(show_cards(combination.cards))
    if combination.kind is CombinationKind.NOBS:
        return f"{cards} is the jack of the starter's suit"
    if combination.kind is CombinationKind.FIFTEEN:
        values = " + ".join(str(card.value) for card in combination.cards)
        return either(f"{cards} · {values} = 15", cards)
    return cards
