"""The real bot, which also notes when it drew each picture and how much CPU that took."""

import time
from pathlib import Path

from bot.chat import payloads
from bot.cli import main

NOTES = "drawing.txt"


def drawing_seconds(folder, start, end):
    notes = [map(float, line.split()) for line in (folder / NOTES).read_text().splitlines()]
    return sum(seconds for at, seconds in notes if start <= at < end)


def timed(draw, notes):
    def draw_and_note(screen):
        before = time.thread_time()
        files = draw(screen)
        print(time.monotonic(), time.thread_time() - before, file=notes, flush=True)
        return files

    return draw_and_note


if __name__ == "__main__":
    with Path(NOTES).open("w") as file:
        payloads._files = timed(payloads._files, file)
        main()
