"""Solitaire and squares, each in one private message."""

from discord import app_commands

from bot.chat.features.details import cards_in
from bot.chat.request import Command, Request, TapHandler, served
from bot.model.refusal import Refused
from bot.model.solo import SoloRefusal
from bot.play import solo
from bot.render.screen import Screen
from bot.render.solo import shared, solo_screen
from bot.render.taps import Tap, Verb
from bot.store.solo import SoloRecord
from engine.cards import Cards
from engine.solo import Solitaire, Squares


@app_commands.command(description="Six deals on your own: can you make 81?")
@served
async def solitaire(request: Request) -> None:
    await request.reply.private(await _take_up(request, Solitaire.NAME))


@app_commands.command(description="Fill a grid of eight hands on your own: can you make 61?")
@served
async def squares(request: Request) -> None:
    await request.reply.private(await _take_up(request, Squares.NAME))


async def pick(request: Request, tap: Tap) -> None:
    record, picked = await _find(request, tap), cards_in(tap)
    hand = record.game.hand if isinstance(record.game, Solitaire) else ()
    await request.reply.update(await _screen(request, record, tuple(each for each in picked if each in hand)))


async def move(request: Request, tap: Tap) -> None:
    record = await _find(request, tap)
    try:
        record = await solo.move(request.room, record, tap.prompt, tap.detail)
    except Refused:
        # The message may be behind the game, if the game was taken up again in another.
        await request.reply.update(await _screen(request, await _find(request, tap)))
        raise
    await request.reply.update(await _screen(request, record))


async def again(request: Request, tap: Tap) -> None:
    await request.reply.update(await _take_up(request, (await _find(request, tap)).game.NAME))


async def give_up(request: Request, tap: Tap) -> None:
    record = await _find(request, tap)
    await request.store.solos.discard(record.id)
    await request.reply.update(f"That game won't count. Start another with `/cribbage {record.game.NAME}`.")


async def share(request: Request, tap: Tap) -> None:
    record = await _find(request, tap)
    if not await request.store.solos.mark_shared(record.id):
        raise Refused(SoloRefusal.SHARED)
    best = await request.store.solos.best_before(record)
    await request.reply.public(shared(request.player.name, record.game, request.faces, best))


async def _find(request: Request, tap: Tap) -> SoloRecord:
    return await solo.find(request.room, tap.subject, request.user_id)


async def _take_up(request: Request, kind: str) -> Screen:
    record = await solo.take_up(request.room, kind, request.player, request.interaction.guild_id)
    return await _screen(request, record)


async def _screen(request: Request, record: SoloRecord, picked: Cards = ()) -> Screen:
    best = await request.store.solos.best_before(record)
    return solo_screen(record.id, record.game, request.faces, best, picked)


COMMANDS: list[Command] = [solitaire, squares]
TAPS: dict[Verb, TapHandler] = {
    Verb.SOLO_PICK: pick,
    Verb.SOLO_MOVE: move,
    Verb.NEW_SOLO: again,
    Verb.GIVE_UP_SOLO: give_up,
    Verb.SHARE_SOLO: share,
}
