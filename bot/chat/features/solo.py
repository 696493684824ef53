"""Solitaire and squares, each in one private message."""

from bot.buttons.solo import GiveUpSolo, NewSolo, PickInSolo, PlaceInSolo, ShareSolo, ThrowInSolo
from bot.chat.feature import Feature
from bot.chat.request import Request
from bot.model.refusal import Refused
from bot.model.solo import SoloRefusal
from bot.play import solo
from bot.render.screen import Screen
from bot.render.solo import shared, solo_screen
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
async def pick(request: Request, tap: PickInSolo) -> None:
    record, picked = await _find(request, tap.solo), tap.picked
    hand = record.game.hand if isinstance(record.game, Solitaire) else ()
    await request.reply.update(await _screen(request, record, tuple(each for each in picked if each in hand)))


@feature.button
async def move(request: Request, tap: ThrowInSolo | PlaceInSolo) -> None:
    record = await _find(request, tap.solo)
    made = tap.square if isinstance(tap, PlaceInSolo) else write_cards(tap.cards)
    try:
        record = await solo.move(request.room, record, tap.prompt, made)
    except Refused:
        # The message may be behind the game, if the game was taken up again in another.
        await request.reply.update(await _screen(request, await _find(request, tap.solo)))
        raise
    await request.reply.update(await _screen(request, record))


@feature.button
async def again(request: Request, tap: NewSolo) -> None:
    await request.reply.update(await _take_up(request, (await _find(request, tap.solo)).game.NAME))


@feature.button
async def give_up(request: Request, tap: GiveUpSolo) -> None:
    record = await _find(request, tap.solo)
    await request.store.solos.discard(record.id)
    await request.reply.update(f"That game won't count. Start another with `/cribbage {record.game.NAME}`.")


@feature.button
async def share(request: Request, tap: ShareSolo) -> None:
    record = await _find(request, tap.solo)
    if not await request.store.solos.mark_shared(record.id):
        raise Refused(SoloRefusal.SHARED)
    best = await request.store.solos.best_before(record)
    await request.reply.public(shared(request.player.name, solo_view(record.game), request.faces, best))


async def _find(request: Request, solo_id: int) -> SoloRecord:
    return await solo.find(request.room, solo_id, request.user_id)


async def _take_up(request: Request, kind: str) -> Screen:
    await request.check_games_allowed()
    record = await solo.take_up(request.room, kind, request.player, request.interaction.guild_id)
    return await _screen(request, record)


async def _screen(request: Request, record: SoloRecord, picked: Cards = ()) -> Screen:
    best = await request.store.solos.best_before(record)
    return solo_screen(record.id, solo_view(record.game), request.faces, best, picked)
