"""The real process, started on a backup that has many open games, under Discord's rate limits."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from functools import partial

import psutil

from benchmarks.growth.measuring import peak_megabytes
from bot.model.pace import ALLOWANCES, Pace, Stage
from bot.model.player import Player
from bot.model.setup import Setup, Terms
from bot.model.venue import Venue
from bot.store import open_store
from bot.store.backups import back_up
from bot.store.files import connect_read_only
from bot.store.game.games import Clock
from engine.rules import STANDARD
from tests.random_games import positions
from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import NONCE_SECONDS, Discord

ALLOWANCE = ALLOWANCES[Pace.RELAXED]
CLOCK = Clock(0, ALLOWANCE.move, Stage.RUNNING, ALLOWANCE.move - ALLOWANCE.warning)
TAP_SECONDS = 2


async def add_open_games(path, crowd, count):
    """Each in its own channel, in the play of its first deal. Gives the last one's id."""
    game = positions(STANDARD, 0)[4]
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        for number in range(count):
            players = tuple(Player(name, crowd.person(name)) for name in (f"Cat{number}", f"Dan{number}"))
            for player in players:
                await store.players.save_dm_channel(player.user_id, crowd.dm_channel(player.user_id))
            setup = Setup(
                Terms(pace=Pace.RELAXED), players, Venue("#cribbage", crowd.channel(), crowd.guild.id)
            )
            record = await store.games.create(setup, game, CLOCK, time.time())
    return record.id


def value_of(path, query, *parameters):
    with connect_read_only(path) as connection:
        return connection.execute(query, parameters).fetchone()[0]


async def when(ready, every=0.05):
    while not ready():  # noqa: ASYNC110
        await asyncio.sleep(every)
    return time.monotonic()


async def make_backup(discord, folder, crowd, games):
    """With no rate limits, since this is not measured. Gives a pair, and a game whose warning is due."""
    bot, pair = BotProcess(discord, folder, CRIBBAGE_REQUESTS_PER_SECOND=100_000), Pair(crowd, 0)
    due = await add_open_games(bot.database, crowd, games)
    async with bot:
        # So that every game has its messages, as it would in a real backup.
        for user_id in crowd.people[2:]:
            await when(partial(crowd.backend.messages.get, crowd.dm_channel(user_id)))
        await pair.start()
        await when(lambda: pair.panel(0) and pair.panel(0).cards)
        await bot.stop()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE games SET due_at = 0, deadline = ? WHERE id = ?", [ALLOWANCE.warning, due])
    back_up(bot.database, folder / "backup.db")
    return pair, due


async def keep_tapping(pair):
    """On a card to be thrown, which marks it or clears the mark."""
    while True:
        await pair.crowd.discord.gateway.connected.wait()
        panel = pair.panel(0)
        await pair.crowd.tap(pair.people[0], panel, panel.buttons[panel.labels.index(panel.cards[0])])
        await asyncio.sleep(TAP_SECONDS)


async def start(folder, games):
    async with Discord(rate_limits=False) as discord:
        crowd = Crowd(discord)
        pair, due = await make_backup(discord, folder, crowd, games)
        for file in folder.glob("cribbage.db*"):
            file.unlink()
        shutil.move(folder / "backup.db", folder / "cribbage.db")
        discord.rate_limits = discord.token_limits = True
        # The nonces of the posts before the backup are long forgotten.
        discord.skip(NONCE_SECONDS)
        crowd.sent.clear()
        dms = [crowd.dm_channel(user_id) for user_id in crowd.people]
        posted_to = set()
        discord.watchers.append(lambda call: call.method == "POST" and posted_to.add(call.channel_id))

        tapping, launched = asyncio.create_task(keep_tapping(pair)), time.monotonic()
        async with BotProcess(discord, folder) as bot:
            connected = time.monotonic()
            stage = partial(value_of, bot.database, "SELECT stage FROM games WHERE id = ?", due)
            warned = await when(lambda: stage() == Stage.WARNED and posted_to.issuperset(dms[-2:]))
            await when(lambda: any(sent.answered_at for sent in crowd.sent))
            all_sent = await when(lambda: posted_to.issuperset(dms[2:]), every=0.5)
            tapping.cancel()
            answered = [sent for sent in crowd.sent if sent.answered_at]
            cpu = psutil.Process(bot.process.pid).cpu_times()
            assert " ERROR " not in bot.log, bot.log[-3000:]
            return {
                "open games": games,
                "to the gateway, s": connected - launched,
                "to the first tap answered, s": answered[0].answered_at - launched,
                "to the first warning sent, s": warned - launched,
                "to the last panel sent, s": all_sent - launched,
                "slowest tap meanwhile, ms": 1000 * max(sent.answered_at - sent.at for sent in answered),
                # The last may still be on its way.
                "taps unanswered": sum(not sent.answered_at for sent in crowd.sent[:-1]),
                "CPU, ms": 1000 * (cpu.user + cpu.system),
                "peak memory, MB": peak_megabytes(bot.process.pid),
            }
