"""Who won, and by how much."""

from dataclasses import dataclass

from engine.events import Ended, Ending
from engine.rules import Rules

DOUBLE_SKUNK = 2


@dataclass(frozen=True, slots=True)
class Result:
    """`winner`, `losers` and the tuples go by side. A side that neither won nor lost has no result."""

    how: Ending
    seat: int
    scores: tuple[int, ...]
    winner: int | None
    losers: tuple[int, ...]
    # 1 for a skunk, 2 for a double, 3 for a triple.
    lines_short: tuple[int, ...]
    # Any seats that forfeited with `seat`.
    others: tuple[int, ...] = ()

    @property
    def seats(self) -> tuple[int, ...]:
        """Whoever pegged out, or all who quit."""
        return (self.seat, *self.others)

    @property
    def skunked(self) -> tuple[int, ...]:
        """How badly each side was skunked, for the records. A triple skunk counts as a double."""
        return tuple(min(lines, DOUBLE_SKUNK) for lines in self.lines_short)

    @property
    def spread(self) -> int:
        """The winner's lead over the best loser, which is at least 1 even if a quitter was ahead."""
        if self.winner is None:
            return 0
        return max(1, self.scores[self.winner] - max(self.scores[side] for side in self.losers))


def judge(rules: Rules, scores: tuple[int, ...], ended: Ended) -> Result:
    side = rules.side_of(ended.seat)
    others = tuple(other for other in range(rules.sides) if other != side)
    winner: int | None
    if ended.how is Ending.WON:
        winner, losers = side, others
    elif ended.how is Ending.ABANDONED:
        winner, losers = None, ()
    else:
        winner = others[0] if len(others) == 1 else None
        losers = tuple(sorted({side, *map(rules.side_of, ended.others)}))

    def lines_short(loser: int) -> int:
        # Quitting dodges no skunk, but none is due until an opponent has passed the line.
        if not any(score > rules.skunk_lines[0] for other, score in enumerate(scores) if other != loser):
            return 0
        return sum(scores[loser] <= line for line in rules.skunk_lines)

    short = tuple(lines_short(each) if each in losers else 0 for each in range(rules.sides))
    return Result(ended.how, ended.seat, scores, winner, losers, short, ended.others)
