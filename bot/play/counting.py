"""The claims of players who count their own. They are stored beside the game, which does not wait."""

from bot.model.counting import CountingRefusal, OwnCount, ToCount, next_to_count
from bot.model.refusal import Refused
from bot.play.game.room import Room
from bot.play.game.table import Table
from engine.scoring import count_hand


async def due_to_count(room: Room, table: Table, seat: int) -> ToCount | None:
    counted = await room.store.counting.of_seat(table.id, seat)
    return next_to_count(table.seat_view(seat), counted)


async def has_hand_to_count(room: Room, game_id: int, seat: int) -> bool:
    return any([await due_to_count(room, table, seat) for table in await room.tables([game_id])])


async def claim_count(
    room: Room, table: Table, seat: int, deal: int, claimed: int | None, *, crib: bool
) -> None:
    """`deal` and `crib` say which hand this answers, so a second tap does nothing."""
    due = await due_to_count(room, table, seat)
    if due is None or (due.deal.number, due.shown.crib) != (deal, crib):
        raise Refused(CountingRefusal.ALREADY_COUNTED)
    worth = count_hand(due.shown.cards, due.deal.starter, crib=crib).total
    if not await room.store.counting.add(table.id, OwnCount(seat, deal, crib, claimed, worth)):
        raise Refused(CountingRefusal.ALREADY_COUNTED)
    await table.note_presence(seat)
