"""A second process for heavy work, which starts when it is wanted and goes when it has long been idle.

Each job and its outcome is one pickle, over the child's standard input and output. `multiprocessing` would
keep a third process for good, and its workers outlive a parent that is killed.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class WorkerLost(Exception):
    """The process died or hung, and so did the next."""


class WorkerProcess:
    def __init__(self, prepare: Callable[[], None], *, idle: float, job: float, preparing: float) -> None:
        """`prepare` is each new process's first job. The rest are in seconds: how long it may be so."""
        self._prepare, self._idle, self._job, self._preparing = prepare, idle, job, preparing
        self._child: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._one_at_a_time = threading.Lock()
        self._interrupted = False

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child and self._child.poll() is None else None

    def call(self, work: Callable[[], _T]) -> _T:
        """This blocks, so call it from a thread. Whatever `work` raises is raised here."""
        with self._one_at_a_time:
            self._interrupted = False
            try:
                return self._attempt(work)
            except WorkerLost:
                if self._interrupted:
                    raise
                log.warning("the worker process died or hung, so its job is being tried once more")
                return self._attempt(work)

    def interrupt(self) -> None:
        """Give up any job that is under way, so that the program can exit without waiting for it."""
        if self._one_at_a_time.locked() and (child := self._child):
            self._interrupted = True
            child.kill()

    def rest(self) -> None:
        """Let the process go now, as if it had been idle for long enough."""
        with self._one_at_a_time:
            self._discard()

    def _attempt(self, work: Callable[[], _T]) -> _T:
        if self.pid is None:
            self._discard()
            self._child = _start()
            self._run(self._prepare, self._preparing)
        return self._run(work, self._job)

    def _run(self, work: Callable[[], _T], seconds: float) -> _T:
        child, request = self._child, pickle.dumps(work)
        assert child is not None
        assert child.stdin is not None
        assert child.stdout is not None
        self._end_after(child, seconds)
        try:
            child.stdin.write(request)
            child.stdin.flush()
            error, outcome = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._discard()
            raise WorkerLost from None
        finally:
            self._end_after(child, self._idle)
        if error:
            raise error
        return cast(_T, outcome)

    def _end_after(self, child: "subprocess.Popen[bytes]", seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, _end, [child])
        self._timer.daemon = True
        self._timer.start()

    def _discard(self) -> None:
        if child := self._child:
            self._child = None
            _end(child)
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()


def _start() -> "subprocess.Popen[bytes]":
    without_token = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.process.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=without_token,
        # So that Ctrl-C reaches only the parent, which stops in its own time.
        start_new_session=True,
    )


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()


def _serve() -> None:
    """Until the parent's end of the pipe closes, as it does however the parent ends."""
    jobs, outcomes = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            work = pickle.load(jobs)
            try:
                reply = pickle.dumps((None, work()))
            except Exception as error:
                reply = pickle.dumps((error, None))
            outcomes.write(reply)
            outcomes.flush()


if __name__ == "__main__":
    _serve()
