"""The monkey's long run, over many seeds. `--first 7 --seeds 1` repeats one."""

import gc
import logging
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from engine.computer.expert.warm import warm_up
from tests.monkey.curiosity import OUT_OF_REACH, unreached
from tests.monkey.run import run

# Fewer cannot be expected to reach every button.
SEEDS = 20
TAPS = 650


def main(seeds: int = SEEDS, taps: int = TAPS, first: int = 0, steps: bool = True):
    """Make at least TAPS taps with each seed."""
    logging.getLogger().addHandler(logging.NullHandler())
    warm_up()
    counts, found, started = Counter(), Counter(), time.process_time()
    # For each button and command, how many runs missed it.
    misses = Counter()
    for seed in range(first, first + seeds):
        with TemporaryDirectory() as folder:
            report = run(seed, taps, Path(folder))
        # A run freezes whatever it finds, and would keep the last one's world for good.
        gc.collect()
        counts.update(report.counts)
        misses.update(unreached(report.counts, report.commands))
        found.update(check for check, _, _ in report.findings)
        if report.findings:
            brief = (f"seed {seed}, {check}: {what}" for check, what, _ in report.findings)
            print(report if steps else "\n".join(brief), flush=True)
    for name in sorted(name for name in counts if isinstance(name, str)):
        print(f"{counts[name]:9,}  {name}")
    tables = sorted(name[1] for name in counts if isinstance(name, tuple) and name[0] == "damaged table")
    print(f"tables damaged: {', '.join(tables) or 'none'}")
    seldom = [f"{name} {seeds - count}" for name, count in sorted(misses.items()) if 0 < seeds - count <= 2]
    missed = [name for name in sorted(misses) if misses[name] == seeds and name not in OUT_OF_REACH]
    for verb, why in OUT_OF_REACH.items():
        print(f"out of reach: {verb}, since {why}")
    print(f"reached with only one or two seeds: {', '.join(seldom) or 'nothing'}")
    print(f"never reached: {', '.join(missed) or 'nothing else'}")
    print(f"{time.process_time() - started:.0f} s of CPU; faults found: {dict(found) or 'none'}")
    raise typer.Exit(bool(found or (missed and seeds >= SEEDS and taps >= TAPS)))


if __name__ == "__main__":
    typer.run(main)
