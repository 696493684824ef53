"""Games played to the end while the bot is killed, or while Discord or the disk fails."""

import asyncio
import errno
from random import Random

from bot.chat.serve import SAVE_SECONDS
from tests.command_line import cribbage
from tests.rig.audit import audit
from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord
from tests.rig.waiting import until


async def ordeal(
    folder,
    *,
    tables,
    kills=0,
    failing=0.0,
    reconnects=(),
    most_moves=None,
    rate_limits=True,
    pace=0.0,
    seed=0,
):
    """Raises unless every game ends, with nothing lost or repeated. Gives some counts."""
    chance = Random(seed)
    settings = {"RIG_WARM": 1} if rate_limits else {"CRIBBAGE_REQUESTS_PER_SECOND": 10_000}
    async with Discord(failing=failing, rate_limits=rate_limits, seed=seed) as discord:
        crowd = Crowd(discord)
        pairs = [Pair(crowd, number, pace=pace, double_taps=0.1) for number in range(tables)]
        troubled = True

        async def keep_playing(pair):
            await pair.play(most_moves)
            while troubled:
                await pair.play(most_moves)

        async with BotProcess(discord, folder, **settings) as bot, asyncio.TaskGroup() as group:
            playing = [group.create_task(keep_playing(pair)) for pair in pairs]
            for _ in range(kills):
                await _under_way(crowd)
                await asyncio.sleep(chance.uniform(0, 0.6))
                await bot.kill()
                await bot.start()
            for how in reconnects:
                await _under_way(crowd)
                await asyncio.sleep(chance.uniform(0, 2))
                discord.gateway.reconnect(how)
            troubled = False
            await asyncio.wait(playing)
            games, moves = await audit(crowd, pairs, bot.database)
            assert "Traceback" not in bot.log or reconnects, bot.log[-3000:]
            return {
                "games": games,
                "acknowledged moves": moves,
                "taps": len(crowd.sent),
                "unanswered taps": sum(sent.answered_at is None for sent in crowd.sent),
                "repeats after a nonce's life": len(discord.late_repeats),
                "resumes": discord.gateway.resumes,
                "responses": dict(discord.statuses),
                "errors logged": bot.log.count(" ERROR "),
            }


async def full_disk(folder, small, *, tables, seed=0):
    """The database is in `small`, whose filesystem is filled in mid-game and then freed. The log is not."""
    database, filler, backup = small / "cribbage.db", small / "filler", small / "backup.db"

    async def command(*arguments):
        return await asyncio.to_thread(cribbage, *arguments, CRIBBAGE_DATABASE=database)

    async with Discord(seed=seed) as discord:
        crowd = Crowd(discord)
        pairs = [Pair(crowd, number, pace=0.5, double_taps=0.1) for number in range(tables)]

        def refused():
            return [sent for sent in crowd.sent if "couldn't save that" in (crowd.answer_to(sent) or "")]

        async with (
            BotProcess(discord, folder, CRIBBAGE_DATABASE=database) as bot,
            asyncio.TaskGroup() as group,
        ):
            playing = [group.create_task(pair.play()) for pair in pairs]
            await until(lambda: sum(sent.is_move for sent in crowd.sent) > 5 * tables)
            assert (await command("backup", backup)).returncode == 0
            good = backup.read_bytes()

            _fill(filler)
            # SQLite goes on for as long as its log has pages to use again.
            await until(refused)
            await asyncio.sleep(2 * SAVE_SECONDS)
            assert (await command("status")).returncode == 0
            failed = await command("backup", backup)
            assert (failed.returncode, len(failed.stderr.splitlines())) == (2, 1), failed.stderr
            assert backup.read_bytes() == good
            # Touching the status file needs no room, so make the bot write a new one.
            _fill(filler)
            database.with_suffix(".db.status").rename(small / "old.status")
            await until(lambda: "`cribbage status` will fail" in bot.log)

            filler.unlink()
            await asyncio.wait(playing)
            games, moves = await audit(crowd, pairs, database)
            assert games == tables
            assert (await command("status")).returncode == 0
            assert (await command("backup", backup)).returncode == 0
            assert "Traceback" not in bot.log, bot.log[-3000:]
            assert await bot.stop() == 0
            return {
                "games": games,
                "acknowledged moves": moves,
                "taps": len(crowd.sent),
                "taps refused": len(refused()),
                "unanswered taps": sum(sent.answered_at is None for sent in crowd.sent),
                "errors logged": bot.log.count(" ERROR "),
            }


def _fill(path):
    with path.open("ab", buffering=0) as file:
        try:
            while True:
                file.write(bytes(4096))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


async def _under_way(crowd):
    """Wait for the next tap to be answered, so that the trouble finds the bot busy."""
    await crowd.discord.gateway.connected.wait()
    before = len(crowd.sent)
    while not any(sent.answered_at for sent in crowd.sent[before:]):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
