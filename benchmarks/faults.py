"""The long ordeals: many SIGKILLs, a failing Discord, a full disk, and SIGTERM under load."""

import asyncio
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated

import typer

from tests.rig.ordeal import full_disk, ordeal
from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord

# So that a slip of the finger cannot fill a disk that matters.
LARGEST_TO_FILL = 256 * 2**20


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


async def on_a_full_disk(folder, small, tables, seed):
    with TemporaryDirectory(dir=small) as inside:
        return await full_disk(folder, Path(inside), tables=tables, seed=seed)


def main(
    kills: int = 200,
    tables: int = 12,
    failing: float = 0.1,
    seed: int = 0,
    only: str = "",
    fill: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, resolve_path=True, help="A folder on a small filesystem."),
    ] = None,
):
    """Each ordeal raises if a move is lost or repeated, a game sticks, or a screen is left stale."""
    reconnects = ["asked", "dropped", "forgotten"] * 2
    runs = {
        "SIGTERM": lambda folder: seconds_to_stop(folder, 5 * tables),
        f"{failing:.0%} failing": lambda folder: ordeal(
            folder, tables=tables, failing=failing, reconnects=reconnects, seed=seed
        ),
        f"{kills} SIGKILLs": lambda folder: ordeal(folder, tables=tables, kills=kills, pace=0.25, seed=seed),
    }
    if fill:
        if shutil.disk_usage(fill).total > LARGEST_TO_FILL:
            raise typer.BadParameter(f"{fill} is on a filesystem of over {LARGEST_TO_FILL // 2**20} MiB")
        runs["full disk"] = lambda folder: on_a_full_disk(folder, fill, tables, seed)
    if not (chosen := [name for name in runs if only in name]):
        raise typer.BadParameter(f"--only matches none of: {', '.join(runs)}. The full disk needs --fill.")
    for name in chosen:
        folder = Path(mkdtemp(prefix="cribbage-ordeal-"))
        print(f"{name}, in {folder}, which is kept if it fails", flush=True)
        print(asyncio.run(runs[name](folder)), flush=True)
        shutil.rmtree(folder)


if __name__ == "__main__":
    typer.run(main)
