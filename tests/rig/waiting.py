"""Waiting in real time."""

import asyncio


async def until(ready, seconds=60):
    async with asyncio.timeout(seconds):
        while not ready():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def within(work):
    """Not a measure of speed: it only turns a hang into a failure."""
    return await asyncio.wait_for(work, 240)
