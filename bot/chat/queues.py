"""Taking turns at one channel or message, without ever waiting long on a request that hangs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakValueDictionary

TURN_SECONDS = 1.0


class Queues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def wait(self, key: int) -> AsyncIterator[None]:
        """The next in line goes when the block ends, or when it has had its time."""
        lock, turn = self._locks.setdefault(key, asyncio.Lock()), ExitStack()
        await lock.acquire()
        turn.callback(lock.release)
        turn.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close).cancel)
        with turn:
            yield
