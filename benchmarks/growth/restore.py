"""The real process, started on a backup that has many open games, under Discord's rate limits."""

import asyncio
import shutil
import time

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
from tests.rig.server import Discord

ALLOWANCE = ALLOWANCES[Pace.RELAXED]
IN_TIME = Clock(0, ALLOWANCE.move, Stage.RUNNING, ALLOWANCE.move - ALLOWANCE.warning)
WARNING_DUE = Clock(0, ALLOWANCE.warning, Stage.RUNNING, 0)
GAMES_A_CHANNEL = 5
TAP_SECONDS = 2


async def add_open_games(path, crowd, count):
    """Gives the last, whose warning is due, and its players' DM channels."""
    game = positions(STANDARD, 0)[50]
    channels = [crowd.channel() for _ in range(count // GAMES_A_CHANNEL)]
    async with open_store(path) as store:
        await store.database.run("PRAGMA synchronous = OFF")
        for number in range(count):
            players = tuple(Player(name, crowd.person(name)) for name in (f"Cat{number}", f"Dan{number}"))
            dms = [crowd.dm_channel(player.user_id) for player in players]
            for player, dm in zip(players, dms, strict=True):
                await store.players.save_dm_channel(player.user_id, dm)
            venue = Venue("#cribbage", channels[number % len(channels)], crowd.guild.id)
            clock = WARNING_DUE if number == count - 1 else IN_TIME
            setup = Setup(Terms(pace=Pace.RELAXED), players, venue)
            record = await store.games.create(setup, game, clock, time.time())
    return record.id, dms


def restore_from_backup(path):
    backup = path.with_name("backup.db")
    back_up(path, backup)
    for end in ("", "-wal", "-shm"):
        path.with_name(path.name + end).unlink(missing_ok=True)
    shutil.move(backup, path)


async def when(ready):
    while not ready():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return time.monotonic()


async def keep_tapping(pair, panel):
    """On a card to be thrown, on the panel from before the restore."""
    button = panel.buttons[panel.labels.index(panel.cards[0])]
    while True:
        await pair.crowd.tap(pair.people[0], panel, button)
        await asyncio.sleep(TAP_SECONDS)


async def start(folder, games):
    async with Discord() as discord:
        crowd = Crowd(discord)
        pair = Pair(crowd, 0)
        async with BotProcess(discord, folder) as bot:
            await pair.start()
            await when(lambda: pair.panel(0) and pair.panel(0).cards)
            await bot.stop()
            due, dms = await add_open_games(bot.database, crowd, games)
            restore_from_backup(bot.database)
            crowd.sent.clear()

            def warned():
                with connect_read_only(bot.database) as connection:
                    ((stage,),) = connection.execute("SELECT stage FROM games WHERE id = ?", [due])
                return stage == Stage.WARNED and all(map(crowd.messages, dms))

            tapping = asyncio.create_task(keep_tapping(pair, pair.panel(0)))
            launched = time.monotonic()
            await bot.start()
            connected = time.monotonic()
            warned_at = await when(warned)
            await when(lambda: any(sent.answered_at for sent in crowd.sent))
            for user_id in crowd.people:
                await when(lambda user_id=user_id: crowd.messages(crowd.dm_channel(user_id)))
            all_sent = time.monotonic()
            tapping.cancel()
            answered = [sent for sent in crowd.sent if sent.answered_at]
            cpu = psutil.Process(bot.process.pid).cpu_times()
            assert " ERROR " not in bot.log, bot.log[-3000:]
            return {
                "open games": games,
                "to the gateway, s": connected - launched,
                "to the first tap answered, s": answered[0].answered_at - launched,
                "to the first warning sent, s": warned_at - launched,
                "to the last panel sent, s": all_sent - launched,
                "slowest tap meanwhile, ms": 1000 * max(sent.answered_at - sent.at for sent in answered),
                # The last may still be on its way.
                "taps unanswered": sum(not sent.answered_at for sent in crowd.sent[:-1]),
                "CPU, ms": 1000 * (cpu.user + cpu.system),
                "peak memory, MB": peak_megabytes(bot.process.pid),
            }
