"""Limits that keep one player from crowding out the rest. Each is well above real use."""

from collections import Counter

from bot.errors import Refusal

OPEN_GAMES = 25
OPEN_CHALLENGES = 10
COMMANDS = 30
COMMAND_SECONDS = 30


class CommandRate:
    """Counts in fixed windows, so that it forgets everyone at the end of each."""

    def __init__(self) -> None:
        self._window = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user_id: int, now: float) -> None:
        if (window := now // COMMAND_SECONDS) != self._window:
            self._window, self._used = window, Counter()
        self._used[user_id] += 1
        if self._used[user_id] > COMMANDS:
            raise Refusal(
                f"That is over the limit of {COMMANDS} commands in {COMMAND_SECONDS} seconds. "
                "Try again in a moment."
            )
