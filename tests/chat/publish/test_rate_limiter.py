"""The share of Discord's global limit."""

import asyncio
from contextlib import ExitStack

from bot.chat.publish.rate_limiter import Priority, RateLimiter


async def test_hands_go_ahead_of_tables_in_the_budget():
    limiter, order = RateLimiter(per_second=20), []

    async def ask(priority):
        await limiter.acquire(priority)
        order.append(priority)

    await asyncio.gather(*map(ask, [Priority.EDIT] * 6 + [Priority.POST, Priority.HAND]))
    assert order.index(Priority.HAND) < order.index(Priority.POST) < len(order) - 1


async def test_nothing_begins_while_a_seconds_worth_is_in_flight():
    limiter = RateLimiter(per_second=100)
    with ExitStack() as in_flight:
        for _ in range(100):
            in_flight.enter_context(limiter.sending())
        waiting = asyncio.create_task(limiter.acquire(Priority.HAND))
        await asyncio.sleep(0.05)
        assert not waiting.done()
    await waiting
