"""Another program, asked for its moves over the engine protocol. Whatever it does wrong is one error."""

import json
import os
import shlex
import subprocess
from collections import deque
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

from bot.cli.protocol import read_move, request_for
from bot.process.textfile import MAX_BYTES
from engine.actions import Play, Throw
from engine.errors import CribbageError
from engine.views import SeatView

# Seconds that it has to exit in, once it has no more to say.
_GRACE = 2
# Characters of its own words that an error quotes.
_QUOTED = 200


class OutsideEngine:
    def __init__(self, command: str, timeout: float, show_stderr: bool) -> None:
        self._command, self._timeout = command, timeout
        pipe = subprocess.PIPE
        try:
            words = (shlex.split(command) or [""]) if os.name == "posix" else command
            self._process = subprocess.Popen(
                words,
                stdin=pipe,
                stdout=pipe,
                stderr=None if show_stderr else pipe,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise CribbageError(f"{command!r} is no level, and cannot be run as an engine: {cause}") from None
        self._answers: Queue[str] = Queue(maxsize=1)
        self._last_words: deque[str] = deque(maxlen=1)
        Thread(target=self._read_answers, daemon=True).start()
        self._listening = Thread(target=self._read_stderr, daemon=True)
        self._listening.start()

    def choose(self, view: SeatView) -> Throw | Play:
        """Always a legal move."""
        request = json.dumps(request_for(view), separators=(",", ":"))
        try:
            line = self._ask(request)
        except CribbageError as error:
            raise CribbageError(f"the engine {self._command!r} {error}. It was asked {request}") from None
        try:
            return read_move(view, line)
        except CribbageError as error:
            said = line.strip()[:_QUOTED] or "with an empty line"
            fault = f"the engine {self._command!r} answered {said}: {error}"
            raise CribbageError(f"{fault}. It was asked {request}") from None

    def close(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _ask(self, request: str) -> str:
        # If it has gone, its answers end too, which is reported below.
        with suppress(OSError):
            print(request, file=self._process.stdin, flush=True)
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            self._process.kill()
            raise CribbageError(f"gave no answer in {self._timeout:g} s (does it flush each line?)") from None
        if not line:
            self.close()
            self._listening.join(_GRACE)
            saying = "".join(f", saying {words.strip()[:_QUOTED]!r}" for words in self._last_words)
            raise CribbageError(f"exited with status {self._process.returncode}{saying}")
        return line

    def _read_answers(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            while line := lines.readline(MAX_BYTES):
                self._answers.put(line)
        self._answers.put("")

    def _read_stderr(self) -> None:
        if self._process.stderr:
            with self._process.stderr as lines:
                self._last_words.extend(filter(str.strip, iter(lambda: lines.readline(MAX_BYTES), "")))
