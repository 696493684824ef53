"""Table talk, and the messages that carry it once a game is over."""

import json
from functools import partial

from pydantic import TypeAdapter

from bot.model.talk import LONGEST_REMARK, REMARKS_KEPT, TALK_AFTER_RESULT, Remark
from bot.model.venue import MessageCopy
from bot.store.database import BaseStore, Row

_PROMPTS = TypeAdapter(tuple[int, ...])


class TalkStore(BaseStore):
    async def remarks(self, game_id: int, seats: int) -> tuple[Remark, ...]:
        where = "game_id = ? ORDER BY id"
        return tuple(await self._database.rows("remarks", where, [game_id], partial(_remark, seats)))

    async def add(self, game_id: int, remark: Remark) -> None:
        """Unless it is the game's latest line over again, as from a double tap."""
        values = {
            "game": game_id,
            "seat": remark.seat,
            "words": remark.words,
            "prompts": remark.prompts and json.dumps(remark.prompts),
        }
        async with self._database.transaction() as transaction:
            await transaction.run(
                # From `seats`, so that a player who has been deleted is not brought back.
                "INSERT INTO remarks (game_id, seat, user_id, words, prompts, untold)"
                " SELECT game_id, seat, user_id, :words, :prompts, :prompts IS NULL FROM seats"
                " WHERE game_id = :game AND seat = :seat AND user_id IS NOT NULL"
                " AND (:seat, :words, :prompts) IS NOT"
                " (SELECT seat, words, prompts FROM remarks WHERE game_id = :game ORDER BY id DESC LIMIT 1)",
                values,
            )
            await transaction.run(
                "DELETE FROM remarks WHERE id IN (SELECT id FROM remarks"
                f" WHERE game_id = :game AND seat = :seat ORDER BY id DESC LIMIT -1 OFFSET {REMARKS_KEPT})",
                values,
            )

    async def is_closed(self, game_id: int, now: float) -> bool:
        sql = "SELECT id FROM games WHERE id = ? AND ended_at <= ?"
        return bool(await self._database.ids(sql, game_id, now - TALK_AFTER_RESULT))

    async def untold(self) -> list[int]:
        """The games in which something said after the result has yet to be passed on."""
        return await self._database.ids("SELECT DISTINCT game_id FROM remarks WHERE untold")

    async def mark_told(self, game_id: int, up_to: int) -> None:
        sql = "UPDATE remarks SET untold = 0 WHERE game_id = ? AND id <= ?"
        await self._database.run(sql, [game_id, up_to])

    async def last_words(self, game_id: int, user_id: int) -> MessageCopy | None:
        return await self._database.row(
            "last_words",
            "game_id = ? AND user_id = ?",
            [game_id, user_id],
            lambda row: MessageCopy(user_id, row["channel_id"], row["message_id"]),
        )

    async def note_last_words(self, game_id: int, copy: MessageCopy) -> None:
        await self._database.run(
            # From `seats`, so that a player who has been deleted is not brought back.
            "INSERT OR REPLACE INTO last_words SELECT game_id, user_id, ?, ? FROM seats"
            " WHERE game_id = ? AND user_id = ?",
            [copy.channel_id, copy.message_id, game_id, copy.user_id],
        )

    async def forget_finished(self, now: float) -> bool:
        """False if no talk is left."""
        for table in ("remarks", "last_words"):
            await self._database.run(
                f"DELETE FROM {table} WHERE (SELECT ended_at FROM games WHERE id = game_id) <= ?",
                [now - TALK_AFTER_RESULT],
            )
        return bool(await self._database.ids("SELECT id FROM remarks LIMIT 1"))


def _remark(seats: int, row: Row) -> Remark:
    prompts = None if row["prompts"] is None else _PROMPTS.validate_json(row["prompts"])
    if row["seat"] not in range(seats) or (prompts is not None and len(prompts) != seats):
        raise ValueError("it is not of this game's seats")
    return Remark(row["seat"], row["words"][:LONGEST_REMARK], prompts, row["id"])
