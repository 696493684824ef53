"""The process that does the expert's thinking."""

import asyncio
import os
import signal
from functools import partial

import psutil
import pytest

from bot.process.worker import WorkerLost, WorkerProcess
from tests.rig.waiting import until


@pytest.fixture
def worker():
    process = WorkerProcess(os.getpid, idle=60, job=60, preparing=60)
    yield process
    process.rest()


def test_it_starts_on_first_use_and_passes_back_results_and_errors(worker, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert worker.pid is None
    assert worker.call(os.getpid) == worker.pid != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        worker.call(partial(int, "x"))
    assert worker.call(partial(os.getenv, "DISCORD_TOKEN")) is None


async def test_it_goes_when_idle_and_comes_back():
    worker = WorkerProcess(os.getpid, idle=0.1, job=60, preparing=60)
    first = worker.call(os.getpid)
    await until(lambda: not psutil.pid_exists(first))
    assert worker.call(os.getpid) != first
    worker.rest()


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
def test_one_that_dies_or_hangs_costs_one_retry(mishap, caplog):
    worker = WorkerProcess(os.getpid, idle=60, job=3, preparing=60)
    first = worker.call(os.getpid)
    strike = f"import os\nif os.getpid() == {first}: os.kill({first}, {int(mishap)})"
    assert worker.call(partial(exec, strike, {})) is None
    assert worker.pid not in (None, first)
    assert caplog.text.count("tried once more") == 1
    worker.rest()


def test_a_job_that_kills_every_worker_is_given_up(worker):
    with pytest.raises(WorkerLost):
        worker.call(partial(os._exit, 1))
    assert worker.call(partial(max, 1, 2)) == 2


async def test_stopping_does_not_wait_for_a_job(worker, tmp_path):
    begun = tmp_path / "begun"
    work = partial(exec, f"import time\nopen({str(begun)!r}, 'w')\ntime.sleep(600)", {})
    job = asyncio.create_task(asyncio.to_thread(worker.call, work))
    await until(begun.exists)
    worker.interrupt()
    with pytest.raises(WorkerLost):
        await job


@pytest.mark.usefixtures("expert")
async def test_a_game_outlives_the_worker_and_the_bot_never_loads_numba(crowd, bot):
    process, player = psutil.Process(bot.process.pid), crowd.person("Ann")
    assert process.children() == []
    channel = crowd.dm_channel(player)
    await crowd.command(player, channel, "vs-bot", level="expert", game="short")

    async def play_until(wanted):
        async with asyncio.timeout(120):
            while not any(wanted in each.text for each in crowd.messages(channel)):
                panel = crowd.messages(channel)[-1]
                throw = [label for label in panel.enabled if label.startswith("Throw")]
                cards = [label for label in panel.enabled if label in panel.cards and "✓" not in label]
                if cards:
                    await crowd.tap(player, panel, panel.buttons[panel.labels.index((throw or cards)[0])])
                await asyncio.sleep(0.02)

    await play_until("Deal 2")
    process.children()[0].kill()
    await play_until("🏆")
    result = crowd.messages(channel)[-1]
    await crowd.tap(player, result, result.buttons[result.labels.index("Review")])
    await until(lambda: any("ccuracy" in each.text for each in crowd.messages(channel)))
    assert not any("llvmlite" in each.path for each in process.memory_maps())
    assert " ERROR " not in bot.log

    (child,) = process.children()
    await bot.kill()
    await until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
