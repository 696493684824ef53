"""Reading a time to start at, as people type it. It is read one way, or refused: never guessed at."""

from bot.chat.start_time.moments import read_start

__all__ = ["read_start"]
