"""The monkey's long run, over many seeds. `--first 7 --seeds 1` repeats one."""

import gc
import logging
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from engine.computer.expert.warm import warm_up
from tests.monkey.run import run, unreached


def main(seeds: int = 84, taps: int = 600, first: int = 0, steps: bool = True):
    """Make at least TAPS taps with each seed."""
    logging.getLogger().addHandler(logging.NullHandler())
    warm_up()
    counts, found, started = Counter(), Counter(), time.process_time()
    for seed in range(first, first + seeds):
        with TemporaryDirectory() as folder:
            report = run(seed, taps, Path(folder))
        # A run freezes whatever it finds, and would keep the last one's world for good.
        gc.collect()
        counts.update(report.counts)
        found.update(check for check, _, _ in report.findings)
        if report.findings:
            brief = (f"seed {seed}, {check}: {what}" for check, what, _ in report.findings)
            print(report if steps else "\n".join(brief), flush=True)
    for name in sorted(name for name in counts if isinstance(name, str)):
        print(f"{counts[name]:9,}  {name}")
    tables = sorted(name[1] for name in counts if isinstance(name, tuple) and name[0] == "damaged table")
    print(f"tables damaged: {', '.join(tables) or 'none'}")
    print(f"never reached: {', '.join(unreached(counts, report.commands)) or 'nothing'}")
    print(f"{time.process_time() - started:.0f} s of CPU; faults found: {dict(found) or 'none'}")
    raise typer.Exit(bool(found))


if __name__ == "__main__":
    typer.run(main)
