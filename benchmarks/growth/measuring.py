"""Taking one job's figures, and showing them at two sizes."""

import asyncio
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path

import psutil


def peak_megabytes(pid="self"):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


@contextmanager
def measured(times=1):
    """Gives the block's figures, filled in when it ends. `times` is how often the block does the job."""
    figures, process = {}, psutil.Process()
    # This makes the kernel forget the peak so far.
    Path("/proc/self/clear_refs").write_text("5")
    held, read, cpu = peak_megabytes(), process.io_counters().read_chars, time.process_time()
    yield figures
    figures["CPU, ms"] = 1000 * (time.process_time() - cpu) / times
    figures["peak memory, MB"] = peak_megabytes()
    figures["of which the job added, MB"] = peak_megabytes() - held
    figures["read, MB"] = (process.io_counters().read_chars - read) / 1e6 / times


def alone(job, *arguments):
    """Run it in a new process, so that no other job's caches or garbage count for or against it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, job, arguments).result()


def _run(job, arguments):
    return asyncio.run(job(*arguments))


def middle_run(runs):
    return sorted(runs, key=itemgetter("CPU, ms"))[len(runs) // 2]


def show(title, small, large):
    print(f"{title}\n{'':40}{'usual':>12}{'large':>12}{'ratio':>9}")
    for name in small:
        ratio = f"{large[name] / small[name]:.1f}" if small[name] >= 0.01 else "-"
        print(f"  {name:38}{_figure(small[name]):>12}{_figure(large[name]):>12}{ratio:>9}", flush=True)


def _figure(value):
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.2f}"
