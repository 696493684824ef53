"""Where slow work is done, to keep it off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.model.pace import MINUTE
from bot.process.worker import WorkerProcess

log = logging.getLogger(__name__)

_T = TypeVar("_T")


def _load_expert() -> None:
    # Imported here, so that only the worker process holds Numba.
    from engine.computer.expert.warm import warm_up

    warm_up()


# The first load after an install compiles the expert, which takes minutes on a slow host.
EXPERT = WorkerProcess(_load_expert, idle=10 * MINUTE, job=1 * MINUTE, preparing=15 * MINUTE)


class Workers:
    """A thread that waits on the expert and one for the rest, so a burst of work crowds nobody out."""

    def __init__(self) -> None:
        self._general = ThreadPoolExecutor(1, "computer")
        self._expert = ThreadPoolExecutor(1, "expert")

    async def run(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._general, work)

    async def run_expert(self, work: Callable[[], _T]) -> _T:
        """For whatever needs the expert. It runs in another process, so `work` and its result are pickled."""
        return await asyncio.get_running_loop().run_in_executor(self._expert, EXPERT.call, work)

    async def compile_expert(self) -> None:
        """Ahead of its first use, so that no player waits for that."""

        def load_and_go() -> None:
            if EXPERT.pid is None:
                EXPERT.call(_load_expert)
                EXPERT.rest()

        await asyncio.get_running_loop().run_in_executor(self._expert, load_and_go)
        log.info("The expert is ready.")

    def close(self) -> None:
        for thread in (self._general, self._expert):
            thread.shutdown(wait=False, cancel_futures=True)
        EXPERT.interrupt()
