"""An event loop with simulated time and no threads, on which a seed always gives the same run."""

import asyncio
import gc
import selectors
import sqlite3
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

STATEMENT_SECONDS = 0.001


class _Skipping(selectors.SelectSelector):
    """Moves the clock on, where a real selector would wait."""

    def __init__(self, clock):
        super().__init__()
        self._clock = clock

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and no timer is set"
        if timeout:
            # A shade over, or rounding could leave the timer not quite due.
            self._clock.advance(timeout + 1e-6)
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    """simcord's own waiting is by the wall clock, and cannot stop the bot in the middle of anything."""

    def __init__(self, clock, chance):
        self._clock, self._chance = clock, chance
        super().__init__(_Skipping(clock))

    def time(self):
        return self._clock.elapsed

    def run_for(self, seconds):
        self.call_later(seconds, self.stop)
        self.run_forever()

    def run_in_executor(self, _executor, work, *arguments):
        # Now and then it is slow enough that an answer has to be deferred.
        seconds = 2 if self._chance.random() < 0.03 else 0.01
        return self.deliver(self.create_future(), partial(work, *arguments), seconds)

    def deliver(self, future, work, seconds):
        """Do the work at once, and give its outcome to the future later."""
        try:
            finish = partial(future.set_result, work())
        except Exception as error:
            finish = partial(future.set_exception, error)
        self.call_later(seconds, lambda: future.done() or finish())
        return future


@contextmanager
def repeatable(clock, chance, run_statement):
    """Take away the wall clock, the system's randomness, aiosqlite's threads and unplanned collections."""

    def put(job):
        future, work = job
        future.get_loop().deliver(future, partial(run_statement, work), STATEMENT_SECONDS)

    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        connection.create_function("randomblob", 1, chance.randbytes)
        return connection

    with (
        patch("discord.utils.utcnow", clock.now),
        patch("time.monotonic", lambda: clock.elapsed),
        patch("time.time", lambda: clock.now().timestamp()),
        # Both clocks move together here, and comparing them every minute for weeks would only be slow.
        patch("bot.play.alarm.CHECK_SECONDS", 86400),
        patch("secrets.randbits", chance.getrandbits),
        patch("secrets.token_bytes", chance.randbytes),
        patch("sqlite3.connect", connect),
        # No crash here loses what the system has been given, so waiting for the disk would prove nothing.
        patch("bot.store.ledger.DURABLE", "PRAGMA synchronous = OFF"),
        patch("aiosqlite.core.Thread", lambda **_: SimpleNamespace(start=lambda: None)),
        patch("aiosqlite.core.SimpleQueue", lambda: SimpleNamespace(put_nowait=put)),
    ):
        # The bot holds games weakly, so the moment of a collection changes what it reads next.
        gc.disable()
        gc.freeze()
        try:
            yield
        finally:
            gc.unfreeze()
            gc.enable()
