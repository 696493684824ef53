"""When a game has been played, and not merely won."""

from collections.abc import Sequence

from engine.rules import Rules


def halfway(rules: Rules) -> int:
    """The first hole past half-way: 61, or 31 in a game to 61."""
    return rules.target // 2 + 1


def is_played(rules: Rules, scores: Sequence[int], *, settled: bool) -> bool:
    """Whether a side passed half-way, and no host settled the result.

    Any other win could be handed to a friend in a moment, so it earns no rating, place or honour.
    """
    return not settled and max(scores, default=0) >= halfway(rules)
