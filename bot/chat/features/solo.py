"""Solitaire and squares, each in one private message."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.buttons import solo as taps
from bot.buttons.help import PlaySolitaire, PlaySquares
from bot.chat.request import Feature, Request
from bot.model.game import SoloRefusal
from bot.model.refusal import Refused
from bot.play import solo
from bot.render.screen import Screen
from bot.render.solo import confirm_give_up, given_up, shared, solo_screen
from bot.store.solo import SoloRecord
from engine.cards import Cards, write_cards
from engine.solo import Solitaire, Squares
from engine.solo.views import solo_view

feature = Feature()


@feature.command("solitaire", "Six deals on your own: can you make 81?")
async def solitaire(request: Request) -> None:
    await request.reply.private(await _take_up(request, Solitaire.NAME))


@feature.command("squares", "Fill a grid of eight hands on your own: can you make 61?")
async def squares(request: Request) -> None:
    await request.reply.private(await _take_up(request, Squares.NAME))


@feature.button
async def from_the_door(request: Request, tap: PlaySolitaire | PlaySquares) -> None:
    request.count_as_command()
    kind = Solitaire.NAME if isinstance(tap, PlaySolitaire) else Squares.NAME
    await request.reply.private(await _take_up(request, kind))


@feature.button
async def pick(request: Request, tap: taps.PickInSolo) -> None:
    record, picked = await _find(request, tap.solo), tap.picked
    hand = record.game.hand if isinstance(record.game, Solitaire) else ()
    await request.show_pick(await _screen(request, record, tuple(each for each in picked if each in hand)))


@feature.button
async def move(request: Request, tap: taps.ThrowInSolo | taps.PlaceInSolo) -> None:
    made = tap.square if isinstance(tap, taps.PlaceInSolo) else write_cards(tap.cards)
    async with _redrawn_if_refused(request, tap) as record:
        moved = await solo.move(request.room, record, tap.prompt, made)
    await request.reply.update(await _screen(request, moved))


@feature.button
async def again(request: Request, tap: taps.NewSolo) -> None:
    await request.reply.update(await _take_up(request, (await _find(request, tap.solo)).game.NAME))


@feature.button
async def start(request: Request, tap: taps.StartSolo) -> None:
    await request.reply.update(await _take_up(request, tap.kind))


@feature.button
async def give_up(request: Request, tap: taps.GiveUpSolo) -> None:
    async with _redrawn_if_refused(request, tap) as record:
        if record.game.over:
            raise Refused(SoloRefusal.FINISHED)
    await request.reply.update(confirm_give_up(record.id, solo_view(record.game)))


@feature.button
async def give_up_confirmed(request: Request, tap: taps.ConfirmGiveUpSolo) -> None:
    async with _redrawn_if_refused(request, tap) as record:
        await solo.give_up(request.room, record)
    await request.reply.update(given_up(solo_view(record.game)))


@feature.button
async def keep_playing(request: Request, tap: taps.KeepPlayingSolo) -> None:
    await request.reply.update(await _screen(request, await _find(request, tap.solo)))


@feature.button
async def share(request: Request, tap: taps.ShareSolo) -> None:
    record = await _find(request, tap.solo)
    request.check_may_share()
    best = await request.store.solos.best_before(record)
    if not await request.store.solos.set_shared(record.id, shared=True):
        raise Refused(SoloRefusal.SHARED)
    if not await request.reply.for_all(shared(request.player, solo_view(record.game), best)):
        await request.store.solos.set_shared(record.id, shared=False)
        raise Refused(SoloRefusal.NOT_POSTED)


@asynccontextmanager
async def _redrawn_if_refused(request: Request, tap: taps.SoloTap) -> AsyncIterator[SoloRecord]:
    """The message may be behind the game, if the game was taken up again in another."""
    record = await _find(request, tap.solo)
    try:
        yield record
    except Refused:
        await request.reply.update(await _screen(request, await _find(request, tap.solo)))
        raise


async def _find(request: Request, solo_id: int) -> SoloRecord:
    return await solo.find(request.room, solo_id, request.user_id)


async def _take_up(request: Request, kind: str) -> Screen:
    await request.check_games_allowed()
    record = await solo.take_up(request.room, kind, request.player, request.guild_id)
    return await _screen(request, record)


async def _screen(request: Request, record: SoloRecord, picked: Cards = ()) -> Screen:
    best = await request.store.solos.best_before(record)
    return solo_screen(record.id, solo_view(record.game), best, picked, may_share=request.here.shared)
