"""How many times two people must come back to a game to finish it.

In a visit, a player does all that they can before they must wait for the other.
"""

import asyncio
import statistics
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer

from bot.model.pace import Pace
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.play.game.room import Room
from bot.store import open_store
from engine.computer import Level, choose

PLAYERS = Player("Ann", 1), Player("Ben", 2)


async def play(room, seed, pace, queueing):
    setup = Setup(Terms(pace=pace), PLAYERS, Venue("#cribbage", 1))
    table, chance, tally = await room.start(setup, secret=seed.to_bytes(32)), Random(seed), Counter()
    while not table.result:
        # Only one player is ever there. When both are awaited, either may come first.
        seat = chance.choice(table.scene().view.waiting)
        tally["visits"] += 1
        while (view := table.seat_view(seat)).to_move:
            tally["moves"] += 1
            tally["asked"] += table.queue_of(seat).card is not None
            await table.move(seat, view.prompt, choose(Level.CLUB, view, chance))
        if queueing and table.scene().may_queue(view):
            await table.queue(seat, view.prompt, chance.choice(view.hand))
            tally["queued"] += 1
    return tally


async def measure(folder, games, pace, *, queueing):
    """A tally for each game."""
    async with open_store(folder / "visits.db") as store:
        room = Room(store, time.time, pause=0)
        try:
            return [await play(room, seed, pace, queueing) for seed in range(1, games + 1)]
        finally:
            await room.close()


def main(games: int = 20):
    runs = {
        "every card tapped": (Pace.LIVE, False),
        "relaxed, nobody queues": (Pace.RELAXED, False),
        "relaxed, both queue": (Pace.RELAXED, True),
    }
    for name, (pace, queueing) in runs.items():
        with TemporaryDirectory() as folder:
            tallies = asyncio.run(measure(Path(folder), games, pace, queueing=queueing))
        visits, total = [each["visits"] for each in tallies], sum(tallies, Counter())
        print(
            f"{name}: {statistics.fmean(visits):.1f} visits a game ({min(visits)} to {max(visits)}), "
            f"{total['moves'] / games:.1f} moves made in turn; "
            f"asked again about {total['asked']} of {total['queued']} queued cards"
        )


if __name__ == "__main__":
    typer.run(main)
