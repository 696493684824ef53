"""Running `cribbage` as a real process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from bot.render.parts import without_markers

ROOT = Path(__file__).parent.parent
CRIBBAGE = [sys.executable, "-m", "bot"]


def environment(**settings):
    dropped = ("CRIBBAGE_", "DISCORD_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return inherited | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in settings.items()}


def cribbage(*arguments, typed=b"", cwd=None, **settings):
    done = subprocess.run(
        [*CRIBBAGE, *map(str, arguments)],
        input=typed.encode() if isinstance(typed, str) else typed,
        cwd=cwd or ROOT / "tests",
        env=environment(**settings),
        capture_output=True,
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert without_markers(done.stdout + done.stderr) == done.stdout + done.stderr
    return done


def json_lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(done):
    """The one line that bad input is answered with."""
    assert done.returncode == 2, done.stderr
    (line,) = done.stderr.splitlines()
    return line
