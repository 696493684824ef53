"""Stats, leaderboards, export and erasure on a large database, and what they cost the moves beside them."""

import asyncio
import statistics
import time
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer
from rich.progress import track

from bot.model.pace import DAY, Stage
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.stats import Board, Period
from bot.model.venue import Venue
from bot.play.account import export_files
from bot.render.club.leaderboard import leaderboard_screen
from bot.render.club.stats import Career, card_screen
from bot.render.pictures.drawing import as_png
from bot.store import open_store
from bot.store.account.erasure import RetentionStore
from bot.store.account.export import ExportStore
from bot.store.club.rivalries import RivalryStore
from bot.store.game.games import Clock
from engine.rules import STANDARD
from tests.random_games import positions

# Half of all games are in one server, and a tenth of those are one player's.
BIG_SERVER, KEENEST, PLAYERS, SERVERS = 1, 1, 2000, 200
CLOCK = Clock(0, 0, Stage.UNTIMED, None)


async def add_games(store, numbers, played, total):
    """Through the bot's own code, with a few hundred real games dealt out to random players."""
    chance = Random(numbers.start)
    for number in track(numbers, "Storing games"):
        big = chance.random() < 0.5
        one, other = chance.sample(range(2, PLAYERS), 2)
        ids = (KEENEST if big and chance.random() < 0.1 else one, other)
        venue = Venue("#cribbage", 1, BIG_SERVER if big else chance.randrange(2, SERVERS))
        setup = Setup(Terms(), tuple(Player(f"Player {each}", each) for each in ids), venue)
        game, when = chance.choice(played), time.time() - 365 * DAY * (1 - number / total)
        await store.games.save(await store.games.create(setup, game, CLOCK, when), when)


async def card(store):
    found = await store.stats.card(KEENEST, STANDARD.kind, BIG_SERVER, time.time())
    versus = (Player("Player 2", 2), await store.stats.head_to_head(KEENEST, 2, STANDARD.kind))
    tallies, solos = await store.stats.tallies(KEENEST), await store.solos.tallies(KEENEST)
    picture = card_screen(
        Career(Player("Keenest", KEENEST), STANDARD.kind, tallies, solos, found, versus)
    ).picture
    await asyncio.to_thread(lambda: as_png(picture.draw()))


async def rivalry(store, rival_id):
    """All that `versus` adds to a card, at its slowest, and then the history's last page."""
    rivalries = RivalryStore(store.database)
    await rivalries.have_met_in(KEENEST, rival_id, None, 0)
    await rivalries.between(KEENEST, rival_id)
    for game_id in (await rivalries.history(KEENEST, rival_id, 10**6)).games:
        await store.games.load(game_id)


async def result(store, setup, game):
    await store.games.save(await store.games.create(setup, game, CLOCK, time.time()), time.time())


async def leaderboard(store, board):
    page = await store.leaderboards.page(BIG_SERVER, KEENEST, board, Period.ALL, 3, time.time())
    leaderboard_screen(page, may_end_season=False, may_share=False)


async def milliseconds(work, times=15):
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        await work()
        taken.append(1000 * (time.perf_counter() - started))
    return f"median {statistics.median(taken):.1f} ms, worst {max(taken):.1f} ms"


async def measure(path, sizes):
    played = [positions(STANDARD, seed)[-1] for seed in range(100)]
    async with open_store(path) as store:
        database, stored = store.games._database, 0
        setup = Setup(Terms(), (Player("Ann", 2), Player("Ben", 3)), Venue("#cribbage", 1, BIG_SERVER))
        moving = await store.games.create(setup, positions(STANDARD, 0)[50], CLOCK, 0)
        move = partial(store.games.save, moving, 0)
        for size in sizes:
            await database.run("PRAGMA synchronous = OFF")
            await add_games(store, range(stored, size), played, max(sizes))
            await database.run("PRAGMA wal_checkpoint(TRUNCATE)")
            await database.run("PRAGMA synchronous = FULL")
            stored, games = size, (await store.stats.tallies(KEENEST))[0].games
            print(f"{size:,} games, {path.stat().st_size // size:,} bytes a game")
            print(
                f"  the card of a player with {games:,} games, drawn: "
                f"{await milliseconds(partial(card, store))}"
            )
            print(f"  a lifetime score and its history: {await milliseconds(partial(rivalry, store, 2))}")
            for board in (Board.RATING, Board.WINS, Board.HANDS):
                print(f"  the {board} board: {await milliseconds(partial(leaderboard, store, board))}")
            print(f"  a move's commit, alone: {await milliseconds(move, 200)}")
            reading = asyncio.create_task(milliseconds(partial(card, store), 10_000))
            print(
                f"  a move's commit, beside cards without a pause: {await milliseconds(move, 200)}",
                flush=True,
            )
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)


async def beside(work, move):
    """What it gives, and what it costs the event loop and a move that is made every 50 ms."""
    task, started, stall, commit = asyncio.create_task(work), time.perf_counter(), 0, 0

    async def watch():
        nonlocal stall
        while not task.done():
            before = time.perf_counter()
            await asyncio.sleep(0.005)
            stall = max(stall, time.perf_counter() - before - 0.005)

    watching = asyncio.create_task(watch())
    while not task.done():
        before = time.perf_counter()
        await move()
        commit = max(commit, time.perf_counter() - before)
        await asyncio.sleep(0.05)
    await watching
    taken = time.perf_counter() - started
    return (
        task.result(),
        f"{taken:.1f} s, worst stall {1000 * stall:.0f} ms, worst commit {1000 * commit:.0f} ms",
    )


async def measure_history(path, games):
    """One player's, all in one server. Games recur only further apart than a zip can see."""
    played = [positions(STANDARD, seed)[-1] for seed in range(100)]
    players = (Player("Keenest", KEENEST), Player("Ben", 3))
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        for seed in track(range(games), "Storing games"):
            setup = Setup(Terms(), players, Venue("#cribbage", 1, BIG_SERVER))
            await store.games.save(await store.games.create(setup, played[seed % 100], CLOCK, seed), seed)
        await store.database.run("PRAGMA synchronous = FULL")
        print(f"a lifetime score of {games:,} games: {await milliseconds(partial(rivalry, store, 3))}")
        next_game = await milliseconds(partial(result, store, setup, played[0]))
        print(f"their next game, begun and ended: {next_game}")
        elsewhere = Setup(
            Terms(), (Player("Ann", 2), Player("Ben", 3)), Venue("#cribbage", 2, BIG_SERVER + 1)
        )
        move = partial(
            store.games.save, await store.games.create(elsewhere, positions(STANDARD, 0)[50], CLOCK, 0), 0
        )
        files, cost = await beside(export_files(ExportStore(store.database), KEENEST, time.time()), move)
        sizes = ", ".join(f"{name} of {len(content) / 2**20:.1f} MiB" for name, content in files.items())
        print(f"the export of {games:,} games, {sizes}: {cost}", flush=True)
        servers = RetentionStore(store.database)
        await servers.note_servers({BIG_SERVER + 1}, time.time())
        print(f"erasing their server: {(await beside(servers.erase_server(BIG_SERVER), move))[1]}")


def main(small: int = 10_000, large: int = 100_000, history: int = 8000):
    """A size of 0 is left out."""
    with TemporaryDirectory() as folder:
        if sizes := [size for size in (small, large) if size]:
            asyncio.run(measure(Path(folder, "records.db"), sizes))
        if history:
            asyncio.run(measure_history(Path(folder, "history.db"), history))


if __name__ == "__main__":
    typer.run(main)
