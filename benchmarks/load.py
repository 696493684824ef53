"""Many two-person games at once, with pictures on. This process is the load, and the bot is another."""

import asyncio
import gc
import json
import math
import statistics
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import typer

from benchmarks.gauges import SHOW, Gauges, busiest_second, p99, recorded_taps
from benchmarks.timed import ask_for_drawing, drawing_seconds
from bot.chat.publish.publisher import GIVE_WAY_SECONDS
from bot.model.server import TableStyle
from bot.store import open_store
from tests.rig.audit import move_of, stored_moves
from tests.rig.players import DEADLINE, Crowd, Pair
from tests.rig.process import BotProcess
from tests.rig.server import Discord
from tests.rig.waiting import until

# The bare handler repeats this much of the run, at the same pace.
BARE_SECONDS = 25
# The load stays on for this long after the window, while its last moves reach their tables.
AFTER_SECONDS = 20
# A table may begin to give way just as the last panel stops.
RECOVERY_SECONDS = 2 * max(GIVE_WAY_SECONDS)
# A bot that is short of CPU gets its share of each slice.
SLICE_SECONDS = 0.05


def cpu_seconds(bot):
    used = psutil.Process(bot.process.pid).cpu_times()
    return used.user + used.system


def megabytes(bot):
    """With every process that it has started."""
    process = psutil.Process(bot.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6


async def play_the_expert(crowd, user_id, pace):
    channel_id = crowd.dm_channel(user_id)
    await crowd.command(user_id, channel_id, "vs-bot", level="expert")
    while True:
        panel = crowd.messages(channel_id)[-1]
        throw = [label for label in panel.enabled if label.startswith("Throw")]
        cards = [label for label in panel.enabled if label in panel.cards and "✓" not in label]
        if cards:
            await crowd.tap(user_id, panel, panel.buttons[panel.labels.index((throw or cards)[0])])
        await asyncio.sleep(pace / 2)


async def prepare(folder, crowd, style):
    """Everyone has played before. New DMs are opened at 5 a second, so seating newcomers takes minutes."""
    async with open_store(folder / "cribbage.db") as store:
        await store.servers.change(crowd.guild.id, partial(replace, style=style))
        dms = [(each, crowd.dm_channel(each)) for each in crowd.people]
        async with store.database.transaction() as transaction:
            await transaction.run_many("INSERT INTO players (user_id, dm_channel_id) VALUES (?, ?)", dms)


@asynccontextmanager
async def squeezed(discord, bot, uplink, cpu_share):
    process = psutil.Process(bot.process.pid)

    async def starve():
        while cpu_share < 1:
            await asyncio.sleep(SLICE_SECONDS * cpu_share)
            process.suspend()
            try:
                await asyncio.sleep(SLICE_SECONDS * (1 - cpu_share))
            finally:
                process.resume()

    discord.uplink, starving = uplink * 1e6 / 8, asyncio.create_task(starve())
    try:
        yield
    finally:
        discord.uplink = math.inf
        starving.cancel()


async def lost_moves(database, taps):
    """How many of the moves that were tapped are not stored."""
    tapped = {move_of(sent)[0] for sent in taps if sent.is_move}
    async with open_store(database) as store:
        records = [await store.games.load(game_id) for game_id in {game_id for game_id, _, _ in tapped}]
    return len(tapped - stored_moves(records).keys())


async def measure(
    folder, games, seconds, pace, one_channel, bare, experts, style, token_limits, uplink, cpu_share, latency
):
    async with Discord(token_limits=token_limits) as discord:
        # The card faces go up at once, as they would have at an earlier start.
        del discord.windows["/emojis"]
        discord.latency = latency
        crowd = Crowd(discord)
        shared = crowd.channel() if one_channel else None
        pairs = [Pair(crowd, number, channel_id=shared, pace=pace) for number in range(games)]
        soloists = [(crowd, crowd.person(f"Solo{number}"), pace) for number in range(experts)]
        await prepare(folder, crowd, style)
        gauges = Gauges(crowd, pairs)
        # Games start across the length of one deal, so that deals end evenly, as they would by chance.
        ramp = SHOW * pace

        async def play(number, pair):
            await asyncio.sleep(3 + ramp * number / games)
            await pair.play()

        async with BotProcess(discord, folder, ("benchmarks.timed", "run")) as bot:
            # A new database counts as a new release, so the bot loads the expert once, and lets it go.
            await until(lambda: "The expert is ready" in bot.log, seconds=600)
            idle = megabytes(bot)
            playing = [asyncio.create_task(play(*each)) for each in enumerate(pairs)]
            await asyncio.sleep(ramp + 2 * pace)
            playing += [asyncio.create_task(play_the_expert(*each)) for each in soloists]
            start, cpu = time.monotonic(), cpu_seconds(bot)
            ask_for_drawing(bot)
            async with squeezed(discord, bot, uplink, cpu_share):
                await asyncio.sleep(seconds)
                end, cpu = time.monotonic(), cpu_seconds(bot) - cpu
                ask_for_drawing(bot)
                await asyncio.sleep(AFTER_SECONDS)
            if was_squeezed := uplink < math.inf or cpu_share < 1:
                await asyncio.sleep(RECOVERY_SECONDS + AFTER_SECONDS)
            stopped = time.monotonic()
            memory = megabytes(bot)
            for task in playing:
                if not task.cancel():
                    # A game that never started would lighten the load unnoticed.
                    task.result()
            answers, panels, tables = gauges.waits(crowd.sent, start, end)
            assert " ERROR " not in bot.log, bot.log[-3000:]
            own_report = [line for line in bot.log.splitlines() if "load:" in line][-1:]

        window = [sent for sent in crowd.sent if start <= sent.at < end]
        moves = sum(sent.is_move for sent in window)
        where = "one channel" if one_channel else "their own channels"
        counted = [at for at in discord.global_times if start <= at < end]
        print(f"{games} {style} games in {where}: {moves / seconds:.1f} moves a second")
        print(f"  tap to answer        p99 {1000 * p99(answers):.0f} ms, worst {1000 * answers[-1]:.0f} ms")
        late, lost = sum(wait > DEADLINE for wait in answers), await lost_moves(bot.database, window)
        print(
            f"  taps                 {len(answers)}: {late} not answered in {DEADLINE} s; {lost} moves lost"
        )
        print(f"  tap to other panel   p99 {1000 * p99(panels):.0f} ms, worst {1000 * panels[-1]:.0f} ms")
        print(f"  table behind         p99 {p99(tables):.1f} s, worst {tables[-1]:.1f} s")
        print(
            f"  global requests      mean {len(counted) / seconds:.1f}, most {busiest_second(counted)} "
            f"a second; {discord.statuses[429]} refused"
        )
        pictures, shares = gauges.pictures(start, end), "{:.0%} of panels, {:.0%} of tables".format
        print(f"  with a picture       {shares(*gauges.picture_shares(start, end))}")
        if was_squeezed:
            recovered = gauges.picture_shares(stopped - AFTER_SECONDS, stopped)
            print(f"  {RECOVERY_SECONDS} s after it ends   {shares(*recovered)}")
        print(f"  pictures uploaded    {8 * sum(map(len, pictures)) / seconds / 1e6:.1f} Mbit/s")
        print(f"  memory               {memory:.0f} MB, and {idle:.0f} MB before the first game")
        drawing = drawing_seconds(bot) / moves
        the_rest = cpu / moves - drawing
        print(f"  CPU                  {cpu / seconds:.0%} of a core")
        print(f"  a move, but drawing  {1000 * the_rest:.1f} ms")
        print(f"  a move's drawing     {1000 * drawing:.1f} ms")
        print("  the bot's own log   ", *own_report, flush=True)
        if bare and not was_squeezed:
            (folder / "table.png").write_bytes(of_mean_size(pictures))
            sample = [sent for sent in window if sent.at < start + BARE_SECONDS]
            yardstick = await bare_cpu_a_move(folder, crowd, *recorded_taps(sample, gauges.calls))
            ratios = f"{the_rest / yardstick:.2f}x, and {drawing / yardstick:.2f}x for drawing"
            print(f"  the bare handler     {1000 * yardstick:.1f} ms, so {ratios}")


def of_mean_size(pictures):
    mean = statistics.fmean(map(len, pictures))
    return min(pictures, key=lambda picture: abs(len(picture) - mean))


async def bare_cpu_a_move(folder, crowd, taps, recorded):
    (folder / "taps.json").write_text(json.dumps(recorded))
    crowd.discord.rate_limits = False

    async def repeat(number, sent):
        await asyncio.sleep(sent.at - taps[0].at)
        again = await crowd.tap(sent.user_id, crowd.answer_to(sent), {"custom_id": str(number)})
        assert again.answered_at

    async with BotProcess(crowd.discord, folder, ("benchmarks.bare", str(folder))) as bot:
        await asyncio.sleep(3)
        cpu = cpu_seconds(bot)
        await asyncio.gather(*(repeat(*each) for each in enumerate(taps)))
        await asyncio.sleep(0.3)
        assert "Traceback" not in bot.log, bot.log[-3000:]
        return (cpu_seconds(bot) - cpu) / sum(sent.is_move for sent in taps)


def main(
    games: int = 150,
    seconds: int = 100,
    pace: float = 5,
    one_channel: bool = False,
    bare: bool = True,
    experts: int = 0,
    style: TableStyle = TableStyle.FULL,
    token_limits: bool = False,
    uplink: float = math.inf,
    cpu_share: float = 1,
    latency: tuple[float, float] = (0, 0),
):
    """Each game throws or plays every `pace` seconds. A throw is three taps.

    `experts` starts that many games against the expert at once, just before the measuring begins.
    `token_limits` adds the limits that have been reported for an interaction's token.
    `uplink` caps the link at that many Mbit/s, and `cpu_share` lets the bot run for that share of the time.
    Both begin at a stroke as the measuring does, and are lifted afterwards.
    `latency` is the least and most seconds that Discord takes over a request.
    """
    # Sweeping the imitation Discord's heap would stall it, and be timed as the bot's delay.
    gc.disable()
    with TemporaryDirectory() as folder:
        options = one_channel, bare, experts, style, token_limits, uplink, cpu_share, latency
        asyncio.run(measure(Path(folder), games, seconds, pace, *options))


if __name__ == "__main__":
    typer.run(main)
