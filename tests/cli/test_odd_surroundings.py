"""Odd consoles, paths and input: each gives the result, or one line."""

import json
import os
import re
import signal
import subprocess
import sys
import tomllib

import pytest

from tests.command_line import CRIBBAGE, ROOT, cribbage, environment, json_lines, refusal
from tests.positions import ANN_TO_LEAD

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and signals")


def test_version():
    number = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    done = cribbage("--version")
    assert (done.returncode, done.stdout) == (0, f"cribbage-bot {number}\n")


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_with_no_suit_signs_gets_letters(encoding):
    done = subprocess.run(
        [*CRIBBAGE, "play", "--game", "squares"],
        input=b"a1\nb2\n",
        capture_output=True,
        env=environment(PYTHONIOENCODING=encoding),
    )
    printed = done.stdout.decode(encoding)
    assert re.search(r"(10|[2-9AJQK])[CDHS] \.\.\. ", printed), "the grid has the card at a1"
    assert "?" not in printed


@posix
@pytest.mark.parametrize("command", ["count", "engine", "play", "play --game squares"])
def test_closed_standard_input(command):
    shell = ["sh", "-c", '"$@" <&-', "sh", *CRIBBAGE, *command.split()]
    done = subprocess.run(shell, env=environment(), capture_output=True, text=True, timeout=60)
    assert refusal(done) == "cribbage: standard input is closed"


@posix
def test_standard_input_that_cannot_be_read_ends_a_game():
    shell = ["sh", "-c", '"$@" 0>/dev/null', "sh", *CRIBBAGE, "play"]
    done = subprocess.run(shell, env=environment(), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr, "left unfinished" in done.stdout) == (0, "", True)


@pytest.mark.parametrize("command", ["export out", "backup copy.db", "status"])
def test_an_overlong_path(tmp_path, command):
    assert "too long" in refusal(cribbage(*command.split(), cwd=tmp_path, CRIBBAGE_DATABASE="x" * 5000))


def test_an_overlong_line_is_one_error():
    request = {
        "op": "discard",
        "hand": ["5H", "5C", "JS", "2C", "3D", "KD"],
        "dealer": True,
        "scores": [0, 0],
    }
    typed = f"{'x' * 2_500_000}\n{json.dumps(request)}\n"
    error, answer = json_lines(cribbage("engine", "--level", "club", typed=typed))
    assert ("over the limit" in error["error"], list(answer)) == (True, ["discard"])
    assert "line 2: the line is over" in refusal(cribbage("count", typed=f"\n555J5{' ' * 2_500_000}6\n"))


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        pytest.param(f"4{' ' * 900_000}x", "no hand is waiting for the claim 4", id="spaces"),
        pytest.param("4" + "\u0301\u0316" * 200_000, "over the limit of 2,000", id="accents"),
    ],
)
def test_a_padded_line_in_a_written_game(tmp_path, claims, cause):
    """In quadratic time, either would outlast the test."""
    (game := tmp_path / "game.crib").write_text(f"muggins: yes\n{ANN_TO_LEAD}claims: {claims}\n", "utf-8")
    assert cause in refusal(cribbage("replay", game))


def start_py(code):
    return [sys.executable, "-c", f"import sys, start; {code}"]


def test_a_platform_with_no_wheel_gets_one_line():
    said = (
        "error: Distribution `llvmlite==0.50.0` can't be installed because it is marked as `--no-build` "
        "but has no binary distribution"
    )
    uv = f"import sys; sys.exit({said!r})"
    command = start_py(f"start.install_packages(sys.executable, '-c', {uv!r})")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "has no build for Python" in line, "Apple silicon" in line) == (1, True, True)


@posix
def test_where_start_py_must_wait_ctrl_c_is_left_to_the_command():
    child = (
        "import signal, sys; signal.signal(2, lambda *_: sys.exit(7)); print(flush=True); sys.stdin.read()"
    )
    command, pipe = start_py(f"sys.exit(start.wait_for([sys.executable, '-c', {child!r}]))"), subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0) as start:
        start.stdout.readline()
        os.killpg(start.pid, signal.SIGINT)
        assert (start.wait(), start.stderr.read()) == (7, b"")
