"""Letting something be done only so often."""

from collections import Counter
from collections.abc import Hashable

from bot.model.refusal import Refusal, Refused


class Rate:
    """Counts in fixed windows, so that it forgets everyone at the end of each."""

    def __init__(self, most: int, seconds: float, refusal: Refusal) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._window = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user_id: int, now: float) -> None:
        if (window := now // self._seconds) != self._window:
            self._window, self._used = window, Counter()
        self._used[user_id] += 1
        if self._used[user_id] > self._most:
            raise Refused(self._refusal)


class Cooldown:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until: dict[Hashable, float] = {}

    def take(self, now: float, *keys: Hashable) -> float | None:
        """Start every key's wait. If any is waiting already, start none, and give the time when that ends."""
        self._until = {key: until for key, until in self._until.items() if until > now}
        if waits := [self._until[key] for key in keys if key in self._until]:
            return max(waits)
        self._until |= dict.fromkeys(keys, now + self._seconds)
        return None

    def waits_until(self, now: float, key: Hashable) -> float | None:
        until = self._until.get(key, now)
        return until if until > now else None

    def give_back(self, *keys: Hashable) -> None:
        for key in keys:
            self._until.pop(key, None)
