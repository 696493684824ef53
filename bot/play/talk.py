"""Who may say what at a table, and for how long it is kept."""

import math
from collections.abc import Callable

from bot.model.pace import HOUR, MINUTE
from bot.model.refusal import Refused
from bot.model.talk import REMARKS_A_MINUTE, Remark, TalkRefusal
from bot.play.game.room import Room
from bot.play.game.table import Table
from bot.play.limits import Rate

_SWEEP_SECONDS = 12 * HOUR


class Talk:
    def __init__(
        self, room: Room, said_in_play: Callable[[Table], None], said_after_result: Callable[[int], None]
    ) -> None:
        """Each is told of a line once it is stored. `said_after_result` is given the game's id."""
        self._room, self._said_in_play, self._said_after_result = room, said_in_play, said_after_result
        self._rate = Rate(REMARKS_A_MINUTE, MINUTE, TalkRefusal.TOO_FAST)
        self._next_sweep = 0.0
        room.jobs.append(self._sweep)

    async def allows_own_words(self, table: Table) -> bool:
        guild_id = table.setup.venue.guild_id
        return guild_id is None or (await self._room.store.servers.settings(guild_id)).own_words

    async def check_open(self, table: Table) -> None:
        if len(table.setup.people) < 2:
            raise Refused(TalkRefusal.NOBODY_TO_HEAR)
        if table.result and await self._room.store.talk.is_closed(table.id, self._room.now()):
            raise Refused(TalkRefusal.LONG_OVER)

    async def say(self, table: Table, user_id: int, words: str) -> None:
        seat = table.seat_of(user_id)
        await self.check_open(table)
        if not any(letter.isprintable() and not letter.isspace() for letter in words):
            raise Refused(TalkRefusal.NOTHING_SAID)
        self._rate.spend(user_id, self._room.now())
        prompts = None if table.result else table.record.game.state.prompts
        await self._room.store.talk.add(table.id, Remark(seat, words, prompts))
        self._next_sweep = min(self._next_sweep, self._room.now() + _SWEEP_SECONDS)
        self._room.alarm.set_by(self._next_sweep)
        if prompts is None:
            self._said_after_result(table.id)
        elif not table.result:
            self._said_in_play(table)

    async def resume(self) -> None:
        for game_id in await self._room.store.talk.untold():
            self._said_after_result(game_id)

    async def _sweep(self) -> None:
        if (now := self._room.now()) >= self._next_sweep:
            any_left = await self._room.store.talk.forget_finished(now)
            self._next_sweep = now + _SWEEP_SECONDS if any_left else math.inf
        if self._next_sweep < math.inf:
            self._room.alarm.set_by(self._next_sweep)
