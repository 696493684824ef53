"""Show me: which cards make each fifteen, pair and run of a count."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from bot.buttons import coach as taps
from bot.buttons.codec import Tap
from bot.model.scene import Scene
from bot.render.game.pictures import Painter, counted_hands
from bot.render.game.voice import Voice
from bot.render.parts import either, only_spoken
from bot.render.pictures.count import CountPicture, Kind, Lit, LitHand
from bot.render.pictures.show import ShownHand
from bot.render.screen import Button, Row, Screen, Style, in_rows, lines, some_rows
from bot.render.words import SUIT_NAMES, listed, sentence, show_cards, spelled, with_starter
from engine.cards import Card, Cards, without
from engine.coach.marks import Mark
from engine.events import Shown
from engine.scoring import Combination, CombinationKind, combinations_in, count_hand, flush_points
from engine.views import Deal

_LABEL = "Show me"
# A screen reader runs one line into the next, unless it ends in a full stop.
_PAUSE = only_spoken(".")
# A phone would break a longer line in the middle of a set.
_SETS_TO_A_LINE = 3
_CLOSE = Button("Close", taps.CloseAnswer())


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


def show_me_in_place(scene: Scene, deal: Deal) -> Row:
    """For a player's own message of a show. Their next hand is below it, and must stay the last thing."""
    return (Button(_LABEL, taps.ShowMeInPlace(scene.id, deal.number)),) if show_me_deal(scene, deal) else ()


def back_to_hand(game: int) -> Button:
    """For a tall answer, which has pushed the hand out of sight."""
    return Button("Back to my hand", taps.BackToHand(game), Style.GO)


def show_me_latest(scene: Scene) -> Row:
    """For a message that goes on with the game. A show is offered until the next starter is turned."""
    *earlier, deal = scene.view.deals
    return show_me_deal(scene, earlier[-1] if earlier and deal.starter is None else deal)


def cards_screen(hand: Cards, starter: Card, *, crib: bool) -> Screen:
    name = "This crib" if crib else "This hand"
    picture = CountPicture((lit_up(name, hand, starter, crib=crib),))
    said = lines(*taken_apart(name, hand, starter, crib=crib))
    return Screen(said, picture, rows=((_CLOSE,),), words_suffice=True)


def kept_screen(best: Cards, tried: Cards) -> Screen:
    hands = {"The best keep": best, "Yours": tried}.items()
    picture = CountPicture(tuple(lit_up(name, hand, None, crib=False) for name, hand in hands))
    parts = (lines(*taken_apart(name, hand, None, crib=False)) for name, hand in hands)
    said = lines("-# Before the cut, and leaving the crib and the play aside", *parts)
    return Screen(said, picture, rows=((_CLOSE,),), words_suffice=True)


def deal_screen(scene: Scene, deal: Deal, place: int, seat: int | None, *, in_place: bool = False) -> Screen:
    """One hand of a show, with a button for each of the others. `seat` is the reader's, if they have one."""
    voice, hands = Voice(scene, seat), counted_hands(scene.view, deal)
    turn: Callable[[int], Tap]
    if in_place:
        turn = partial(taps.ShowMeInPlace, scene.id, deal.number)
        leave = Button("Back to the show", taps.BackToShow(scene.id, deal.number))
    else:
        turn = partial(taps.ShowMeHand, scene.id, deal.number)
        leave = _CLOSE if seat is None or scene.view.result else back_to_hand(scene.id)

    def button(at: int, shown: Shown) -> Button:
        whose = "Your" if shown.seat == seat else f"{voice.label(shown.seat)}'s"
        style = Style.CHOSEN if at == place else Style.PLAIN
        return Button(f"{whose} {'crib' if shown.crib else 'hand'}", turn(at), style, enabled=at != place)

    shown = hands[place]
    said = lines(
        f"-# The show of deal {deal.number}, in game {scene.id}",
        *taken_apart(voice.shown(shown), shown.cards, deal.starter, crib=shown.crib),
    )
    count = lit_up(Painter(scene, seat).name_of(shown), shown.cards, deal.starter, crib=shown.crib)
    rows = some_rows(*in_rows([button(at, each) for at, each in enumerate(hands)], 3), (leave,))
    return Screen(said, CountPicture((count,)), rows=rows, words_suffice=True)


def lit_up(name: str, hand: Cards, starter: Card | None, *, crib: bool) -> LitHand:
    """What a picture draws of a count. `name` must be one that can be drawn."""
    cards = (*hand, starter) if starter else hand
    if starter and not starter.suit:
        # Two fives with no suits are equal, so they borrow suits to be told apart. Those score nothing.
        cards = taps.ShowMeCards.of(hand, starter, crib=crib).written
        unscored = CombinationKind.FLUSH, CombinationKind.NOBS
        found = [each for each in combinations_in(cards[:-1], cards[-1]) if each.kind not in unscored]
    else:
        found = combinations_in(hand, starter, crib=crib)

    def lit(each: Combination) -> Lit:
        places = tuple(sorted(map(cards.index, each.cards)))
        if each.kind is CombinationKind.FIFTEEN:
            values = (" + " if len(places) < 4 else "+").join(str(cards[at].value) for at in places)
            return Lit(places, each.points, "Fifteen", values)
        name = "His nobs" if each.kind is CombinationKind.NOBS else each.kind.name.title()
        return Lit(places, each.points, name)

    kinds = (Kind(sentence(_named(alike)), tuple(map(lit, alike))) for alike in _by_kind(found))
    return LitHand(ShownHand(name, hand, sum(each.points for each in found)), starter, tuple(kinds))


def taken_apart(name: str, hand: Cards, starter: Card | None, *, crib: bool) -> Iterator[str]:
    """A hand's worth, and then each kind of thing that scores in it, with its cards."""
    total = count_hand(hand, starter, crib=crib).total
    yield f"### {name} is worth {total}{_PAUSE}"
    yield sentence(with_starter(hand, starter)) + _PAUSE
    for alike in _by_kind(combinations_in(hand, starter, crib=crib)):
        points = sum(each.points for each in alike)
        called = f"**{sentence(_named(alike))} for {points}:**"
        sets = [sentence(show_cards(each.cards)) for each in alike]
        if len(sets) == 1:
            why = ", the jack of the starter's suit" if alike[0].kind is CombinationKind.NOBS else ""
            yield f"{called} {sets[0]}{why}{_PAUSE}"
        else:
            yield called
            for start in range(0, len(sets), _SETS_TO_A_LINE):
                yield either(" · ", ". ").join(sets[start : start + _SETS_TO_A_LINE]) + _PAUSE
    if not total:
        rest = " or run" if not hand[0].suit else ", run, flush or nobs" if starter else ", run or flush"
        yield f"It has no fifteen, pair{rest}."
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
