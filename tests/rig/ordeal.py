"""Games played to the end while the bot is killed, or while Discord fails."""

import asyncio
from random import Random

from tests.rig.audit import audit
from tests.rig.players import Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord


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
    settings = {} if rate_limits else {"CRIBBAGE_REQUESTS_PER_SECOND": 10_000}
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


async def _under_way(crowd):
    """Wait for the next tap to be answered, so that the trouble finds the bot busy."""
    await crowd.discord.gateway.connected.wait()
    before = len(crowd.sent)
    while not any(sent.answered_at for sent in crowd.sent[before:]):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
