"""The share of Discord's global limit."""

import asyncio

from bot.chat.publish.rate_limiter import Priority, RateLimiter


async def test_hands_go_ahead_of_tables_in_the_budget():
    limiter, order = RateLimiter(per_second=20), []

    async def ask(priority):
        await limiter.acquire(priority)
        order.append(priority)

    await asyncio.gather(*map(ask, [Priority.EDIT] * 6 + [Priority.POST, Priority.HAND]))
    assert order.index(Priority.HAND) < order.index(Priority.POST) < len(order) - 1
