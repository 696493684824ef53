"""simcord, with nothing left to the real clock."""

import asyncio

import simcord

# After a tap, timers that fall due within this long are run, as if the player had waited for them.
PATIENCE_SECONDS = 30
# Only a bot that has hung takes this long, however busy the machine is.
HUNG_SECONDS = 240
_POLL_SECONDS = 0.005


class SteadyEnv(simcord.Env):
    """simcord waits for a near timer in real time, and fires any timer once its real time has come.

    That is slow, and on a busy machine it fires some at the wrong moment. Here the clock jumps instead.
    """

    def __init__(self, bot):
        super().__init__(bot, shard_count=1, settle_timeout=HUNG_SECONDS)
        # Time that a test skips is not waited, so a far timer is not run by a skip that stops short of it.
        self._waited = 0.0
        self._timers = []

    def _schedule_timer(self, record, *_):
        self._timers.append((self._waited + record.when - self._virtual_time, record))

    async def _settle_internal(self, *, dispatch=None, **_):
        patience = self._waited + PATIENCE_SECONDS
        await super()._settle_internal(idle=_POLL_SECONDS, dispatch=dispatch)
        while not self._advancing and (timer := self._next_timer(by=patience)):
            self._waited, record = timer
            await self._advance_to(record.when, asyncio.get_running_loop().time() + HUNG_SECONDS)

    def _next_timer(self, by):
        live = {id(record) for record in self._work.callbacks}
        self._timers = [(at, record) for at, record in self._timers if id(record) in live]
        return min(
            (timer for timer in self._timers if timer[0] < by), key=lambda timer: timer[0], default=None
        )
