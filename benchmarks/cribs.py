"""Our crib averages against a published table.

The table is a CSV file with a row for each throw: `discard` (like `5J`), `NAME_own` and `NAME_opp`.
"""

import csv
import statistics
from pathlib import Path

import typer

from engine.cards import parse_cards
from engine.computer.expert.hands import DEALER, FIRST_THROW, PONE, number_of
from engine.computer.expert.tables import load_tables


def main(table: Path, name: str = "schell"):
    gaps = []
    for row in csv.DictReader(table.read_text().splitlines()):
        throw = number_of(parse_cards(row["discard"], suits_optional=True)) - FIRST_THROW
        for role, column in ((DEALER, "own"), (PONE, "opp")):
            gaps.append(abs(load_tables().cribs[role, throw] - float(row[f"{name}_{column}"])))
    print(f"{len(gaps)} averages: mean difference {statistics.fmean(gaps):.3f}, largest {max(gaps):.3f}")


if __name__ == "__main__":
    typer.run(main)
