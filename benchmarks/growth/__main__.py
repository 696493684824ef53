"""`python -m benchmarks.growth [--only NAME]`"""

from enum import StrEnum, auto
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.growth import databases, league, restore
from benchmarks.growth.measuring import alone, middle_run, show

# The job's usual size, and ten times that. A league of 64 is the largest, and has 17 times the games.
OPEN_ELSEWHERE = (5_000, 50_000)
OPEN_IN_BACKUP = (200, 2_000)
LEAGUE_PLAYERS = (16, 64)
# The small league is over in a second, so one run of it says little.
LEAGUE_RUNS = (5, 1)


class Job(StrEnum):
    OUTAGE = auto()
    RESTORE = auto()
    LEAGUE_APART = "league-apart"
    LEAGUE_TOGETHER = "league-together"
    LEAGUE_LATE = "league-late"
    START = auto()
    BACKUP = auto()
    ERASURE = auto()


LEAGUES = {
    Job.LEAGUE_APART: league.Results.APART,
    Job.LEAGUE_TOGETHER: league.Results.TOGETHER,
    Job.LEAGUE_LATE: league.Results.LATE,
}
ON_FINISHED_GAMES = {Job.START: databases.start, Job.BACKUP: databases.backup, Job.ERASURE: databases.erasure}


def figures_for(job, folder, which, games):
    """`which` is 0 for the usual size, and 1 for the large."""
    if job in ON_FINISHED_GAMES:
        # These jobs share a database, since it takes far longer to make than they do to run.
        path = folder / "finished.db"
        if not path.exists():
            alone(databases.store_finished_games, path, games * 10**which)
        return alone(ON_FINISHED_GAMES[job], path)
    with TemporaryDirectory(dir=folder) as own:
        if job is Job.OUTAGE:
            return alone(databases.outage, Path(own, "open.db"), OPEN_ELSEWHERE[which])
        if job is Job.RESTORE:
            return alone(restore.start, Path(own), OPEN_IN_BACKUP[which])
        paths = [Path(own, f"league-{run}.db") for run in range(LEAGUE_RUNS[which])]
        return middle_run([alone(league.play, path, LEAGUE_PLAYERS[which], LEAGUES[job]) for path in paths])


def main(only: list[Job] | None = None, games: int = 2_000):
    """`--only` may be repeated. `--games` is how many finished games the usual database has."""
    with TemporaryDirectory() as usual, TemporaryDirectory() as large:
        for job in only or Job:
            show(job, figures_for(job, Path(usual), 0, games), figures_for(job, Path(large), 1, games))


if __name__ == "__main__":
    typer.run(main)
