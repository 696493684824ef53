"""Threads for slow work, which keep it off the event loop."""

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.process.runtime import release_freed_memory
from bot.tasks import Tasks

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Workers:
    """A thread for the expert and one for the rest, so a burst of work queues up and crowds nobody out."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._general = ThreadPoolExecutor(1, "computer")
        self._expert = ThreadPoolExecutor(1, "expert")
        self._warming: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._general, work)

    async def run_expert(self, work: Callable[[], _T]) -> _T:
        """For whatever needs the expert."""
        await asyncio.shield(self.warm_up())
        return await asyncio.get_running_loop().run_in_executor(self._expert, work)

    def warm_up(self) -> asyncio.Task[None]:
        last = self._warming
        if last is None or (last.done() and (last.cancelled() or last.exception())):
            last = self._warming = self._tasks.spawn(self._warm(), "warming up the expert")
        return last

    def close(self) -> None:
        for thread in (self._general, self._expert):
            thread.shutdown(wait=False, cancel_futures=True)

    async def _warm(self) -> None:
        if "engine.computer.expert.player" not in sys.modules:
            await _compile()
            await asyncio.get_running_loop().run_in_executor(self._expert, _load)
        log.info("The expert is ready.")


async def _compile() -> None:
    """In another process: here, the compiler would hold the GIL, and its memory would never come back."""
    without_token = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
    compiler = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "engine.computer.expert.warm"),
        stdin=asyncio.subprocess.DEVNULL,
        env=without_token,
        start_new_session=True,
    )
    try:
        if await compiler.wait():
            log.warning("could not compile the expert in the background, so the bot may be slow for a minute")
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()


def _load() -> None:
    from engine.computer.expert.warm import warm_up

    warm_up()
    # Numba leaves a great many objects that live for ever. Sweeping them would stall the event loop.
    gc.collect()
    gc.freeze()
    release_freed_memory()
