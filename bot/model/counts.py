"""What a finished game counts for. It always counts on its players' own cards."""

from enum import StrEnum, auto

from bot.model.setup import Setup
from engine.counts import is_played
from engine.events import Ending
from engine.result import Result
from engine.rules import Rules

# For one pair, in one UTC day.
RATED_A_DAY = 5


class Unrated(StrEnum):
    """Why a game counts for less than it might."""

    # Given up before half-way. The quitter's rating still falls.
    UNPLAYED = auto()
    # By whoever runs its event.
    SETTLED = auto()
    # By a restore, so its cards may have been seen.
    REOPENED = auto()
    # Finished after its cards had been opened to everyone.
    LATE = auto()
    # The pair have had their rated games for the day. It still counts on the boards.
    DAILY_LIMIT = auto()


def why_unrated(setup: Setup, result: Result, ended_at: float, *, settled: bool) -> Unrated | None:
    if 0 < setup.policy.opens_at < ended_at:
        return Unrated.LATE
    # The computer never gives a game up, so no win over it can be a gift.
    if len(setup.people) == 1 or is_played(setup.terms.rules, result.scores, settled=settled):
        return None
    return Unrated.SETTLED if settled else Unrated.UNPLAYED


def counts_on_boards(unrated: Unrated | None) -> bool:
    return unrated in (None, Unrated.DAILY_LIMIT)


def rated_seats(result: Result, unrated: Unrated | None) -> tuple[int, ...]:
    """Whose ratings move, in a game between two."""
    if unrated is Unrated.UNPLAYED:
        return result.losers
    return () if unrated else (0, 1)


def margin_of(result: Result, rules: Rules, seat: int) -> int:
    """The measure of a game against the expert, where others play the same packs."""
    # Measured against 121 for a quitter, who would otherwise do well to stop while behind.
    theirs = result.scores[1 - seat] if result.how is Ending.WON else rules.target
    return result.scores[seat] - theirs
