"""Making the computer's moves: chosen off the event loop, and then made as anyone's are."""

import asyncio
import logging
from functools import partial
from random import Random

from bot.errors import StoreError
from bot.play.game.table import Table
from bot.play.workers import Workers
from bot.tasks import Tasks
from engine.computer import Level, choose
from engine.views import Phase

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class Computers:
    def __init__(self, pause: float, workers: Workers, tasks: Tasks) -> None:
        self._pause = pause
        self._tasks = tasks
        self._playing: set[int] = set()
        self._workers = workers

    def prompt(self, table: Table) -> None:
        if table.computer_to_move is not None and table.id not in self._playing:
            self._playing.add(table.id)
            self._tasks.spawn(self._play(table), f"game {table.id}: the computer")

    async def _play(self, table: Table) -> None:
        try:
            while (seat := table.computer_to_move) is not None:
                await self._move(table, seat)
        finally:
            self._playing.discard(table.id)

    async def _move(self, table: Table, seat: int) -> None:
        view, level = table.seat_view(seat), table.setup.players[seat].level
        assert level is not None
        # Seeded, so that a restart or a replayed pack gets the same reply.
        chance = Random(f"{table.scene().fingerprint} {seat} {view.prompt}")
        think = self._workers.run_expert if level is Level.EXPERT else self._workers.run
        thinking = think(partial(choose, level, view, chance))
        # The pause runs beside the thinking, so that a forced card comes no sooner than a hard choice.
        pause = 0 if view.table.phase is Phase.THROW else self._pause
        try:
            action, _ = await asyncio.gather(thinking, asyncio.sleep(pause))
            await table.move(seat, view.prompt, action)
        except Exception as error:
            # Someone may resign while it thinks. After anything else the game is waiting, so it tries again.
            if not table.result:
                # A refusal would name a card that is still hidden.
                cause = error if isinstance(error, StoreError) else type(error).__name__
                log.error("game %d: the computer could not move (%s), and will try again", table.id, cause)
                await asyncio.sleep(RETRY_SECONDS)
