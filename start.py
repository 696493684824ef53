#!/usr/bin/env python3
"""Set everything up from the lock file, inside this folder, then run the bot or its tests.

python3 start.py             the bot; with no token, the demo
python3 start.py test        the tests (further arguments go to pytest)
python3 start.py check       ruff, mypy and import-linter
python3 start.py COMMAND     any other `cribbage` command, such as play or count
"""

import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

UV = "uv==0.13.15"
ROOT = Path(__file__).resolve().parent
BIN = "Scripts" if os.name == "nt" else "bin"
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
PLATFORMS = "64-bit Linux with glibc 2.28 or later, macOS 12 or later on Apple silicon, or 64-bit Windows"


def call(*command: object) -> None:
    if code := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(code)


def install_uv() -> Path:
    """uv reads the lock file. It gets a small environment of its own, so nothing else is touched."""
    tools = ROOT / ".tools"
    installed = tools / f"{UV}.installed"
    if not installed.exists():
        print("Setting up. This takes a minute, the first time only.", file=sys.stderr)
        call(sys.executable, "-m", "venv", "--clear", tools)
        call(tools / BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", UV)
        installed.touch()
    return tools / BIN / "uv"


def install_packages(*command: object) -> None:
    done = subprocess.run([str(word) for word in command], cwd=ROOT, stderr=subprocess.PIPE)
    # uv's words for a package that has no wheel, and that `pyproject.toml` says not to compile.
    if b"has no binary distribution" in done.stderr:
        here = f"Python {platform.python_version()} on {sysconfig.get_platform()}"
        sys.exit(f"cribbage-bot needs Numba, which has no build for {here}. Use {PLATFORMS}.")
    sys.stderr.buffer.write(done.stderr)
    sys.stderr.flush()
    if done.returncode:
        sys.exit(done.returncode)


def wait_for(command: list[str]) -> int:
    """Ctrl+C reaches the command too, and it must be left to stop in its own time."""
    # A handler, since the command would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit(f"cribbage-bot needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task, *rest = ["start", *arguments] if arguments in ([], ["--fresh"]) else arguments
    environment = ROOT / ".venv"
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(environment)
    os.environ.pop("VIRTUAL_ENV", None)
    sync = ["sync", "--quiet", "--frozen", "--inexact", "--extra", "demo", "--python", sys.executable]
    # The tests start many processes, which would each compile the libraries if Python may not cache them.
    extra = {"test": ["--compile-bytecode"], "check": []}.get(task, ["--no-dev"])
    install_packages(install_uv(), *sync, *extra)
    if task == "test":
        # Or each worker, and each process that a test starts, would compile the bot for itself.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # One more than the cores, since many tests wait for another process.
        workers = min(4, (os.cpu_count() or 1) + 1)
        call(environment / BIN / "pytest", f"--numprocesses={workers}", "--dist=worksteal", *rest)
    elif task == "check":
        for tool, *options in CHECKS:
            call(environment / BIN / tool, *options)
    else:
        cribbage = [str(environment / BIN / "cribbage"), task, *rest]
        if os.name == "nt":
            sys.exit(wait_for(cribbage))
        # In place of this process, so that a supervisor's signals reach the bot.
        os.execv(cribbage[0], cribbage)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
