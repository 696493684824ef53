"""Letting something be done only so often."""

from collections.abc import Hashable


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

    def give_back(self, *keys: Hashable) -> None:
        for key in keys:
            self._until.pop(key, None)
