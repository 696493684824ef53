"""Playing solitaire and squares. They have no clock and one message, so they need no table."""

from dataclasses import replace

from bot.model.game import GameRefusal, IllegalSoloMove, SoloRefusal
from bot.model.player import Player
from bot.model.refusal import Refused
from bot.play.game.room import Room
from bot.store.solo import SoloRecord
from engine.errors import CribbageError
from engine.shuffle import shuffled
from engine.solo import SOLO_GAMES


async def take_up(room: Room, kind: str, player: Player, guild_id: int | None) -> SoloRecord:
    """The player's open game of this kind, or else a new one."""
    if kind not in SOLO_GAMES:
        raise Refused(SoloRefusal.GONE)
    game = SOLO_GAMES[kind](shuffled(room.new_secret(), kind))
    return await room.store.solos.open_or_create(player, guild_id, game)


async def find(room: Room, solo_id: int, user_id: int) -> SoloRecord:
    record = await room.store.solos.load(solo_id)
    if record is None or record.user_id != user_id:
        raise Refused(SoloRefusal.GONE)
    return record


async def give_up(room: Room, record: SoloRecord) -> None:
    if not await room.store.solos.discard(record.id):
        raise Refused(SoloRefusal.FINISHED)


async def move(room: Room, record: SoloRecord, prompt: int, made: str) -> SoloRecord:
    if prompt != len(record.game.moves):
        raise Refused(GameRefusal.ALREADY_MADE)
    try:
        game = record.game.after(made)
    except CribbageError as error:
        raise Refused(IllegalSoloMove(error)) from None
    if not await room.store.solos.save_move(record.id, game, room.now()):
        raise Refused(GameRefusal.ALREADY_MADE)
    return replace(record, game=game)
