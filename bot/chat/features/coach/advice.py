"""Advice on cards: counting any hand, weighing any throw, hints, and Show me, which takes a count apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from discord import app_commands

from bot.buttons import coach as taps
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.coach import CoachRefusal, NotCards, WrongCardCount
from bot.model.game import GameRefusal
from bot.model.refusal import Refused, RequestRefusal
from bot.model.scene import Scene
from bot.render.coach.advice import counted_out, discard_screen, hint_screen, taken_as
from bot.render.coach.show_me import cards_screen, counted_hands, deal_screen, kept_screen, show_me_cards
from bot.render.screen import Screen, lines
from engine.cards import Cards, parse_cards
from engine.coach.advice import rank_throws
from engine.errors import BadCards
from engine.events import Shown
from engine.rules import STANDARD
from engine.ten_cards import hand_to_count
from engine.views import Deal

Typed = app_commands.Range[str, 1, 200]
Score = app_commands.Range[int, 0, 120]


feature = Feature()


@feature.command("count", "Count any hand, spelled out")
@app_commands.describe(
    cards="Four cards and then the starter, like 5h 5c 5d js 5s", crib="Count it as a crib"
)
async def count(request: Request, cards: Typed, crib: bool = False) -> None:
    with _refusing_bad_cards():
        read, stand_ins = hand_to_count(cards)
    _check_size(read, 5)
    await request.coach.check_not_in_play(request.user_id, read, counting=True)
    said = lines(*counted_out(read[:4], read[4], crib=crib), taken_as(stand_ins))
    await request.reply.private(Screen(said, rows=((show_me_cards(read[:4], read[4], crib=crib),),)))


@feature.command("discard", "Rank all 15 throws from a hand")
@app_commands.rename(my_score="my-score", their_score="their-score")
@app_commands.describe(
    cards="Six cards, like 2c 2d 3h 6s 7d 9h",
    crib="Whose crib it is",
    my_score="Give both scores to see win chances",
    their_score="Give both scores to see win chances",
)
async def discard(
    request: Request,
    cards: Typed,
    crib: Literal["mine", "theirs"],
    my_score: Score | None = None,
    their_score: Score | None = None,
) -> None:
    with _refusing_bad_cards():
        hand = parse_cards(cards, suits_optional=True)
    _check_size(hand, 6)
    dealing = crib == "mine"
    if (my_score is None) != (their_score is None):
        raise Refused(CoachRefusal.ONE_SCORE)
    scores = None if my_score is None or their_score is None else (my_score, their_score)
    await request.coach.check_not_in_play(request.user_id, hand, counting=False)
    think = request.room.workers.run_expert if scores else request.room.workers.run
    options = await think(partial(rank_throws, tuple(sorted(hand)), dealing=dealing, scores=scores))
    await request.reply.private(discard_screen(hand, options, dealing=dealing, scores=scores))


@contextmanager
def _refusing_bad_cards() -> Iterator[None]:
    try:
        yield
    except BadCards as error:
        raise Refused(NotCards(error)) from None


def _check_size(cards: Cards, size: int) -> None:
    if len(cards) != size:
        raise Refused(WrongCardCount(len(cards), size))


@feature.button
async def hint(request: Request, tap: taps.AskHint) -> None:
    table, seat = await request.seat(tap.game)
    first = not table.scene().hinted
    view, options = await request.coach.hint(table, seat, tap.prompt)
    await request.reply.private(hint_screen(view, options, first=first))


@feature.button
async def show_cards(request: Request, tap: taps.ShowMeCards) -> None:
    cards = tap.cards
    if len(cards) not in (4, 5):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.coach.check_not_in_play(request.user_id, cards, counting=True)
    await request.reply.private(cards_screen(cards[:-1], cards[-1], crib=tap.crib))


@feature.button
async def show_kept(request: Request, tap: taps.ShowMeKept) -> None:
    if {len(tap.best), len(tap.tried)} != {STANDARD.kept}:
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.private(kept_screen(tap.best, tap.tried))


@feature.button
async def show_deal(request: Request, tap: taps.ShowMeDeal) -> None:
    scene, deal, hands, seat = await _show(request, tap)
    own = next((at for at, shown in enumerate(hands) if shown.seat == seat), 0)
    await request.reply.private(deal_screen(scene, deal, own, seat))


@feature.button
async def turn_to_hand(request: Request, tap: taps.ShowMeHand) -> None:
    scene, deal, hands, seat = await _show(request, tap)
    if tap.hand >= len(hands):
        raise Refused(RequestRefusal.OUTDATED_BUTTON)
    await request.reply.update(deal_screen(scene, deal, tap.hand, seat))


async def _show(
    request: Request, tap: taps.ShowMeDeal | taps.ShowMeHand
) -> tuple[Scene, Deal, list[Shown], int | None]:
    """A player may ask anywhere, and an onlooker only where the table was there to be seen."""
    scene = (await request.room.table(tap.game)).scene()
    seat = scene.setup.people.get(request.user_id)
    if seat is None and not scene.was_shown_in(request.here.channel_id):
        raise Refused(GameRefusal.NOT_PLAYING)
    for deal in scene.view.deals:
        if deal.number == tap.deal and (hands := counted_hands(scene.view, deal)):
            return scene, deal, hands, seat
    # A restored backup can take a game back to before the show.
    raise Refused(RequestRefusal.OUTDATED_BUTTON)
