"""Where a player has got to in practice."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Drill:
    kind: str
    question: int
    streak: int
    best: int
