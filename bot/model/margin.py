"""The measure of a game against the expert, where others play the same packs."""

from engine.events import Ending
from engine.result import Result
from engine.rules import Rules


def margin_of(result: Result, rules: Rules, seat: int) -> int:
    # Measured against 121 for a quitter, who would otherwise do well to stop while behind.
    theirs = result.scores[1 - seat] if result.how is Ending.WON else rules.target
    return result.scores[seat] - theirs
