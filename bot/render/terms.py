"""What kind of game it is, in a line."""

from collections.abc import Iterable

from bot.records import ALLOWANCES, Player, Terms
from bot.render.words import duration, listed


def describe_terms(terms: Terms, seats: Iterable[Player | None]) -> str:
    """An empty seat is taken to be a person's."""
    seats = list(seats)
    levels = [player.level for player in seats if player and player.level]
    parts = [f"Game to {terms.rules.target}"]
    if levels:
        parts.append(f"{listed(dict.fromkeys(levels))} level")
    if len(seats) - len(levels) > 1:
        parts.append(f"{duration(ALLOWANCES[terms.pace].move)} a move")
    return " · ".join(parts)
