"""The `cribbage` command. Each subcommand imports what it needs, so that the small ones start quickly."""

import io
import os
import sys

import typer

from bot.cli import analysis, coaching, hosting, playing
from bot.errors import HostError
from engine.errors import CribbageError

BAD_INPUT = 2

app = typer.Typer(help="Cribbage for Discord.", add_completion=False, pretty_exceptions_enable=False)
for command in (
    *(hosting.start, hosting.run, hosting.export, hosting.backup, playing.play, playing.demo, playing.engine),
    *(analysis.count, analysis.replay, coaching.discard, coaching.review),
):
    app.command()(command)


def main() -> None:
    # The expert's matrices are small. BLAS threads would only spin, on cores that taps need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that has no ♠ gets a question mark, not a traceback.
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="cribbage", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message())
    except (CribbageError, HostError) as error:
        _fail(str(error))


def _fail(reason: str) -> None:
    print(f"cribbage: {' '.join(reason.split())}", file=sys.stderr)
    sys.exit(BAD_INPUT)
