"""The bot's memory over many finished games."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord

TABLES = 20
# Far enough to pass the first show.
SHORT_GAME = 10


async def soak(folder, games, whole_every):
    async with Discord(rate_limits=False) as discord:
        crowd = Crowd(discord)
        async with BotProcess(discord, folder, CRIBBAGE_REQUESTS_PER_SECOND=100_000) as bot:
            numbers, finished, process = iter(range(games)), 0, psutil.Process(bot.process.pid)

            async def keep_playing(channel_id):
                nonlocal finished
                for number in numbers:
                    # New people each time, so that anything kept for each player would show.
                    await Pair(crowd, number, channel_id=channel_id).play(
                        SHORT_GAME if number % whole_every else None
                    )
                    crowd.sent.clear()
                    finished += 1
                    if finished % (games // 10) == 0:
                        print(
                            f"{finished:6} games {process.memory_info().rss / 1e6:6.1f} MB",
                            flush=True,
                        )

            await asyncio.gather(*(keep_playing(crowd.channel()) for _ in range(TABLES)))
            assert " ERROR " not in bot.log, bot.log[-3000:]


def main(games: int = 2000, whole_every: int = 20):
    """One game in `whole_every` is played out. The rest are resigned in the second deal."""
    with TemporaryDirectory() as folder:
        asyncio.run(soak(Path(folder), games, whole_every))


if __name__ == "__main__":
    typer.run(main)
