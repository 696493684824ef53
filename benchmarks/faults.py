"""The long ordeals: many SIGKILLs, a failing Discord, and SIGTERM under load."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tests.rig.ordeal import ordeal
from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord


async def seconds_to_stop(folder, tables):
    async with Discord(failing=0.1) as discord:
        crowd = Crowd(discord)
        pairs = [Pair(crowd, number) for number in range(tables)]
        async with BotProcess(discord, folder) as bot:
            playing = [asyncio.create_task(pair.play()) for pair in pairs]
            await asyncio.sleep(15)
            started = time.monotonic()
            status = await bot.stop()
            for task in playing:
                task.cancel()
            return {"exit status": status, "seconds": round(time.monotonic() - started, 2)}


def main(kills: int = 200, tables: int = 12, failing: float = 0.1, seed: int = 0, only: str = ""):
    """Each ordeal raises if a move is lost or repeated, a game sticks, or a screen is left stale."""
    reconnects = ["asked", "dropped", "forgotten"] * 2
    runs = {
        "SIGTERM": lambda folder: seconds_to_stop(folder, 5 * tables),
        f"{failing:.0%} failing": lambda folder: ordeal(
            folder, tables=tables, failing=failing, reconnects=reconnects, seed=seed
        ),
        f"{kills} SIGKILLs": lambda folder: ordeal(folder, tables=tables, kills=kills, pace=0.25, seed=seed),
    }
    for name, run in runs.items():
        if only in name:
            with TemporaryDirectory() as folder:
                print(name, asyncio.run(run(Path(folder))), flush=True)


if __name__ == "__main__":
    typer.run(main)
