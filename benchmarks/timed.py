"""The real bot, which on SIGUSR1 also logs how much CPU it has spent on pictures so far."""

import re
import signal
import time

from bot.chat import payloads
from bot.cli import main


def ask_for_drawing(bot):
    bot.process.send_signal(signal.SIGUSR1)


def drawing_seconds(bot):
    """Between the two times that it was asked."""
    first, second = map(float, re.findall(r"drawing: (\S+)", bot.log))
    return second - first


class Timed:
    def __init__(self, function):
        self._function, self.seconds = function, 0.0

    def __call__(self, screen):
        before = time.thread_time()
        files = self._function(screen)
        self.seconds += time.thread_time() - before
        return files


if __name__ == "__main__":
    payloads._files = drawing = Timed(payloads._files)
    signal.signal(signal.SIGUSR1, lambda *_: print("drawing:", drawing.seconds, flush=True))
    main()
