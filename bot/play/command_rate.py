"""Holding each player to the limit on commands."""

from collections import Counter

from bot.model.limits import COMMAND_SECONDS, COMMANDS
from bot.model.refusal import Refused, RequestRefusal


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
            raise Refused(RequestRefusal.TOO_MANY_COMMANDS)
