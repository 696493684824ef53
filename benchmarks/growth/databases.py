"""Jobs on a large database: a server's outage, a start, the daily backup and a server's erasure."""

import shutil
import time
from types import SimpleNamespace

from benchmarks.growth.measuring import measured
from benchmarks.records import BIG_SERVER, CLOCK, SERVERS, add_games
from bot.chat.client import CribbageBot
from bot.model.pace import DAY
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.settings import Settings
from bot.store import open_store
from bot.store.account.erasure import RetentionStore
from bot.store.backups import back_up_daily
from engine.rules import STANDARD
from tests.random_games import positions

OUTAGES, KEPT = 200, 3


def megabytes(path):
    return path.stat().st_size / 1e6


async def store_finished_games(path, games):
    played = [positions(STANDARD, seed)[-1] for seed in range(100)]
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        await add_games(store, range(games), played, games)


async def outage(path, elsewhere):
    """A server with no open game becomes unavailable, so all of the cost is in finding that out."""
    game, players = positions(STANDARD, 0)[50], (Player("Ann", 2), Player("Ben", 3))
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        for number in range(elsewhere):
            venue = Venue("#cribbage", number, 2 + number % SERVERS)
            await store.games.create(Setup(Terms(), players, venue), game, CLOCK, 0)
        bot = CribbageBot(store, Settings(_env_file=None))
        with measured(OUTAGES) as figures:
            for _ in range(OUTAGES):
                await bot.on_guild_unavailable(SimpleNamespace(id=1))
    return {"open games elsewhere": elsewhere, **figures}


async def start(path):
    """Opening the store, which checks the record books."""
    with measured() as figures:
        async with open_store(path):
            pass
    return {"database, MB": megabytes(path), **figures}


async def backup(path):
    """On a day when there is an old backup to be deleted, as there is on every day but the first few."""
    now = time.time()
    for day in range(KEPT):
        back_up_daily(path, KEPT, now + day * DAY)
    with measured() as figures:
        back_up_daily(path, KEPT, now + KEPT * DAY)
    shutil.rmtree(path.parent / "backups")
    size = megabytes(path)
    return {"database, MB": size, **figures, "passes over the data": figures["read, MB"] / size}


async def erasure(original):
    """Of the server that has half of all games."""
    path = shutil.copy(original, original.with_name("erased.db"))
    async with open_store(path) as store:
        servers = RetentionStore(store.database)
        await servers.note_servers(set(range(SERVERS)) - {BIG_SERVER}, time.time())
        with measured() as figures:
            await servers.erase_server(BIG_SERVER)
        left = megabytes(path) + megabytes(path.with_name("erased.db-wal"))
    return {"database before, MB": megabytes(original), "database and log after, MB": left, **figures}
