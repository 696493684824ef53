"""Counting any hand, and ranking the throws from any six cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from discord import app_commands

from bot.chat.request import Feature, Request
from bot.model.coach import (
    CoachRefusal,
    NotCards,
    WrongCardCount,
)
from bot.model.refusal import Refused
from bot.render.coach.advice import (
    counted_out,
    discard_screen,
    taken_as,
)
from bot.render.coach.show_me import show_me_cards
from bot.render.screen import Screen, lines
from engine.cards import Cards, parse_cards
from engine.coach.advice import rank_throws
from engine.errors import BadCards
from engine.ten_cards import hand_to_count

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
