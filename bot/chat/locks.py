"""A lock for each channel or message. None is held for long, so a request that hangs holds up no other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakValueDictionary

HOLD_SECONDS = 1.0


class KeyedLocks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, key: int) -> AsyncIterator[None]:
        """The next in line goes when the block ends, or when it has had its time."""
        lock, release = self._locks.setdefault(key, asyncio.Lock()), ExitStack()
        await lock.acquire()
        release.callback(lock.release)
        release.callback(asyncio.get_running_loop().call_later(HOLD_SECONDS, release.close).cancel)
        with release:
            yield
